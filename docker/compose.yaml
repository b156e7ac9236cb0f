# HONESTONE_API_KEYS=me:KEY POSTGRES_PASSWORD=WORD docker compose -f docker/compose.yaml up --scale worker=2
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

x-settings: &settings
  HONESTONE_DATABASE_URL: postgresql://honestone@postgres/honestone
  HONESTONE_REDIS_URL: redis://redis
  PGPASSWORD: ${POSTGRES_PASSWORD:?set a password for the catalogue}
  # A variable with no value here takes that of the shell or of an .env file, if it has one.
  HONESTONE_DIGEST_SECRET:
  HONESTONE_KEEP_VERSIONS:
  HONESTONE_LOG_FORMAT:
  HONESTONE_LOST_AFTER_SECONDS:
  HONESTONE_MAX_BATCH:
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

services:
  api:
    <<: *honestone
    environment:
      <<: *settings
      HONESTONE_API_KEYS: ${HONESTONE_API_KEYS:?set at least one NAME:KEY}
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

volumes:
  catalogue:
  data:
