# HONESTONE_API_KEYS=me:KEY POSTGRES_PASSWORD=WORD docker compose -f docker/compose.yaml up --scale worker=2
# For an object store and a Dask cluster too, see cluster.env.
name: honestone

x-honestone: &honestone
  build:
    context: ..
    dockerfile: docker/Dockerfile
  init: true
  restart: unless-stopped
  stop_grace_period: 30s  # more than HONESTONE_SHUTDOWN_SECONDS
  volumes:
    - data:/data
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}
    bucket: {condition: service_completed_successfully, required: false}

# A variable with no value here takes that of the shell or of an env file, if it has one.
x-aws: &aws
  AWS_ACCESS_KEY_ID:
  AWS_SECRET_ACCESS_KEY:
  AWS_SESSION_TOKEN:
  AWS_ENDPOINT_URL:
  AWS_REGION:
  AWS_EC2_METADATA_DISABLED:

x-dask: &dask
  <<: *honestone
  profiles: [cluster]
  depends_on: {}
  environment: *aws
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8787/health')"]
    interval: 15s
    start_period: 60s

x-settings: &settings
  <<: *aws
  HONESTONE_DATABASE_URL: postgresql://honestone@postgres/honestone
  HONESTONE_REDIS_URL: redis://redis
  PGPASSWORD: ${POSTGRES_PASSWORD:?set a password for the catalogue}
  HONESTONE_DASK_SCHEDULER:
  HONESTONE_DASK_TIMEOUT_SECONDS:
  HONESTONE_DIGEST_SECRET:
  HONESTONE_KEEP_VERSIONS:
  HONESTONE_LOG_FORMAT:
  HONESTONE_LOST_AFTER_SECONDS:
  HONESTONE_MAX_BATCH:
  HONESTONE_MAX_CACHE_BYTES:
  HONESTONE_MAX_DIMENSIONS:
  HONESTONE_MAX_JOB_BYTES:
  HONESTONE_MAX_JOB_SECONDS:
  HONESTONE_MAX_JSON_BYTES:
  HONESTONE_MAX_NEIGHBOURS:
  HONESTONE_MAX_PARALLEL_DOWNLOADS:
  HONESTONE_MAX_PARALLEL_UPLOADS:
  HONESTONE_MAX_QUEUED_JOBS:
  HONESTONE_MAX_PARALLEL_JOBS:
  HONESTONE_MAX_STORED_BYTES:
  HONESTONE_MAX_UNPACKED_BYTES:
  HONESTONE_MAX_UPLOAD_BYTES:
  HONESTONE_MAX_WHOLE_BYTES:
  HONESTONE_SHUTDOWN_SECONDS:
  HONESTONE_STORE_TIMEOUT_SECONDS:
  HONESTONE_STORE_URL:

services:
  api:
    <<: *honestone
    environment:
      <<: *settings
      HONESTONE_API_KEYS: ${HONESTONE_API_KEYS:?set at least one NAME:KEY}
      HONESTONE_IMPORT_PREFIXES:
      HONESTONE_TENANTS:
      HONESTONE_PROCESSES: ${HONESTONE_PROCESSES:-2}
    ports:
      - ${HONESTONE_LISTEN:-127.0.0.1:8000}:8000

  worker:
    <<: *honestone
    command: [honestone-worker]
    environment: *settings
    healthcheck:
      test: [CMD, honestone-worker, --check]
      interval: 60s
      start_period: 60s

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: honestone
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set a password for the catalogue}
    volumes:
      - catalogue:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=honestone]
      interval: 5s

  # It only wakes the workers, so it holds nothing that needs saving.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  # Only its S3 port asks for a key, so its other ports stay on loopback. Without a key, that port would be open too.
  store:
    image: chrislusf/seaweedfs:4.18
    profiles: [cluster]
    restart: unless-stopped
    entrypoint: [sh, -c]
    command:
      - >-
        : "$${AWS_ACCESS_KEY_ID:?}" "$${AWS_SECRET_ACCESS_KEY:?}" &&
        exec weed server -dir=/data -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.peers=none -master.telemetry=false
        -master.volumeSizeLimitMB=1024 -volume.max=0 -s3 -s3.ip.bind=0.0.0.0 -s3.port.iceberg=0
    environment: *aws
    volumes:
      - objects:/data
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8333/healthz"]
      interval: 5s
      start_period: 60s

  # Makes the store's buckets, and ends.
  bucket:
    <<: *honestone
    profiles: [cluster]
    restart: on-failure:5
    depends_on:
      store: {condition: service_healthy}
    command:
      - python
      - -c
      - |
        import os
        from pyarrow.fs import S3FileSystem
        store = S3FileSystem(endpoint_override=os.environ["AWS_ENDPOINT_URL"], allow_bucket_creation=True)
        for bucket in ("honestone", "imports"):
            store.create_dir(bucket)
    environment: *aws
    healthcheck: {disable: true}

  # Whoever can reach Dask can run code on it, so none of its ports is published.
  dask-scheduler:
    <<: *dask
    command: [dask, scheduler, --port=8786, --no-dashboard, "--dashboard-address=:8787"]

  # Dask counts mapped files as memory, though the system can page them out. So its own limit is off.
  dask-worker:
    <<: *dask
    command:
      - dask
      - worker
      - tcp://dask-scheduler:8786
      - --nworkers=1
      - --nthreads=1
      - --memory-limit=0
      - --no-dashboard
      - --dashboard-address=:8787
    depends_on:
      dask-scheduler: {condition: service_healthy}
    deploy: {replicas: 2}

volumes:
  catalogue:
  data:
  objects:
