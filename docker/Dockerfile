# From the repository's root: docker build -f docker/Dockerfile -t honestone .

FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY pyproject.toml README.md LICENSE ./
COPY honestone honestone
COPY app app
COPY workers workers
RUN python -m venv /opt/honestone && /opt/honestone/bin/pip install --no-cache-dir ".[postgres,cluster]"
# Kernels compiled for the building machine's own processor would compile again on any other. Python reads this file as
# it starts. An ENV line would need a stage for each TARGETARCH, which every builder handles in its own way.
RUN if [ "$(uname -m)" = x86_64 ]; then cpu=x86-64-v3; else cpu=generic; fi \
    && echo "import os; os.environ.setdefault('NUMBA_CPU_NAME', '$cpu')" \
        > /opt/honestone/lib/python3.11/site-packages/numba_cpu.pth

FROM python:3.11-slim-bookworm
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libgomp1 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home honestone \
    && install --directory --owner=10001 /data /var/cache/honestone
COPY --from=build /opt/honestone /opt/honestone
ENV PATH=/opt/honestone/bin:$PATH \
    NUMBA_CACHE_DIR=/var/cache/honestone \
    NUMBA_CPU_FEATURES="" \
    HONESTONE_DATA=/data \
    HONESTONE_HOST=0.0.0.0 \
    HONESTONE_PORT=8000
USER 10001
RUN honestone-worker --compile

VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --start-period=60s \
    CMD ["python", "-c", "import os, urllib.request as r; r.urlopen(f'http://127.0.0.1:{os.environ[\"HONESTONE_PORT\"]}/health')"]
CMD ["honestone", "serve"]
