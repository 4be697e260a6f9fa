# The several-machine form on one host. docs/operations.md names the variables to set.
x-capture: &capture
  build: .
  platform: linux/amd64  # Open3D, pycolmap and pye57 have no Linux wheels for ARM.
  init: true
  restart: unless-stopped
  depends_on:
    database: {condition: service_healthy}
  volumes:
    # One named cache for all. Anonymous ones would outlive their containers, beyond the reach of erasure.
    - cache:/data
    - {type: bind, source: "${CAPTURE_SETTINGS:-/dev/null}", target: /etc/capture/settings.toml, read_only: true}
  environment:
    CAPTURE_DATABASE_URL: postgresql://capture@database/capture
    PGPASSWORD: ${DATABASE_PASSWORD:?}  # Outside the URL, where it needs no escaping.
    CAPTURE_SETTINGS: ${CAPTURE_SETTINGS:+/etc/capture/settings.toml}
    CAPTURE_S3_URL: ${CAPTURE_S3_URL:?}
    CAPTURE_S3_BUCKET: ${CAPTURE_S3_BUCKET:-capture}
    CAPTURE_S3_ACCESS_KEY: ${CAPTURE_S3_ACCESS_KEY:?}
    CAPTURE_S3_SECRET_KEY: ${CAPTURE_S3_SECRET_KEY:?}
    CAPTURE_S3_REGION: ${CAPTURE_S3_REGION:-}
    CAPTURE_PROXIES: ${CAPTURE_PROXIES:-}
    CAPTURE_WEB_PROCESSES: ${CAPTURE_WEB_PROCESSES:-}
    CAPTURE_STALL_TIMEOUT_S: ${CAPTURE_STALL_TIMEOUT_S:-}
    CAPTURE_MIN_FREE_GB: ${CAPTURE_MIN_FREE_GB:-}
    CAPTURE_MAX_UPLOAD_GB: ${CAPTURE_MAX_UPLOAD_GB:-}
    CAPTURE_UPLOAD_EXPIRY_S: ${CAPTURE_UPLOAD_EXPIRY_S:-}
    CAPTURE_WORKER_TIMEOUT_S: ${CAPTURE_WORKER_TIMEOUT_S:-}
    CAPTURE_JOB_TIMEOUT_S: ${CAPTURE_JOB_TIMEOUT_S:-}
    CAPTURE_MESH: ${CAPTURE_MESH:-}
    CAPTURE_KEEP_STAGES_S: ${CAPTURE_KEEP_STAGES_S:-}
    CAPTURE_NIGHTLY_WAIT_S: ${CAPTURE_NIGHTLY_WAIT_S:-}
    CAPTURE_UPLOAD_STALLED_S: ${CAPTURE_UPLOAD_STALLED_S:-}
    CAPTURE_TIME_ZONE: ${CAPTURE_TIME_ZONE:-}
    CAPTURE_NIGHTLY_AT: ${CAPTURE_NIGHTLY_AT:-}
    CAPTURE_PUBLIC_URL: ${CAPTURE_PUBLIC_URL:-}
    CAPTURE_WEBHOOK_URL: ${CAPTURE_WEBHOOK_URL:-}
    CAPTURE_WEBHOOK_DETAILS: ${CAPTURE_WEBHOOK_DETAILS:-}
    CAPTURE_SMTP_URL: ${CAPTURE_SMTP_URL:-}
    CAPTURE_MAIL_FROM: ${CAPTURE_MAIL_FROM:-}
    CAPTURE_MAIL_TO: ${CAPTURE_MAIL_TO:-}

services:
  web:
    <<: *capture
    command: web
    deploy: {replicas: 2}
    ports: ["127.0.0.1:8000-8001:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/health/ready')"]

  worker:
    <<: *capture
    command: worker
    deploy: {replicas: 2}

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: capture
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=capture]
      interval: 2s
      retries: 30

volumes:
  cache:
  database:
