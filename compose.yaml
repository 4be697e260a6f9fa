# The several-machine form on one host. docs/operations.md names the variables to set.
x-capture: &capture
  build: .
  init: true
  restart: unless-stopped
  depends_on:
    database: {condition: service_healthy}
  volumes: [/data]  # Each container's own cache.
  environment:
    CAPTURE_DATABASE_URL: postgresql://capture:${DATABASE_PASSWORD:?}@database/capture
    CAPTURE_S3_URL: ${CAPTURE_S3_URL:?}
    CAPTURE_S3_BUCKET: ${CAPTURE_S3_BUCKET:-capture}
    CAPTURE_S3_ACCESS_KEY: ${CAPTURE_S3_ACCESS_KEY:?}
    CAPTURE_S3_SECRET_KEY: ${CAPTURE_S3_SECRET_KEY:?}
    CAPTURE_S3_REGION: ${CAPTURE_S3_REGION:-}
    CAPTURE_PROXIES: ${CAPTURE_PROXIES:-}
    CAPTURE_TIME_ZONE: ${CAPTURE_TIME_ZONE:-}
    CAPTURE_NIGHTLY_AT: ${CAPTURE_NIGHTLY_AT:-}
    CAPTURE_PUBLIC_URL: ${CAPTURE_PUBLIC_URL:-}
    CAPTURE_WEBHOOK_URL: ${CAPTURE_WEBHOOK_URL:-}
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
  database:
