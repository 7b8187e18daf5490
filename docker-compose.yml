# Production. Put SECRET_KEY and POSTGRES_PASSWORD in a file named .env: see docs/hosting.md.

x-site: &site
  build: .
  init: true
  restart: unless-stopped
  environment:
    SECRET_KEY: ${SECRET_KEY:?set it in .env}
    DATABASE_URL: postgres://stvith:${POSTGRES_PASSWORD:?set it in .env}@postgres/stvith
    REDIS_URL: redis://redis:6379/0
    ALLOWED_HOSTS: ${ALLOWED_HOSTS:-}
    STVITH_HTTPS: ${STVITH_HTTPS:-false}
    STVITH_URL: ${STVITH_URL:-}
    STVITH_OPEN_SIGN_UP: ${STVITH_OPEN_SIGN_UP:-false}
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
  # The web service answers once it has migrated the database.
  depends_on:
    web: {condition: service_healthy}

services:
  web:
    <<: *site
    ports: ["127.0.0.1:${PORT:-8000}:8000"]
    volumes: ["terrain:/data"]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      test: [CMD, python, -c, "import http.client as h; c = h.HTTPConnection('localhost', 8000); c.request('HEAD', '/static/icon.svg'); assert c.getresponse().status < 500"]
      interval: 5s
      start_period: 2m

  worker:
    <<: *site
    command: [celery, --app, stvith.celery, worker, --concurrency, "2"]

  beat:
    <<: *site
    command: [celery, --app, stvith.celery, beat]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: stvith
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, stvith]
      interval: 5s
      start_period: 1m

  # It needs no volume: the sweep queues again any job that a restart loses.
  redis:
    image: redis:7
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  database:
  terrain:
