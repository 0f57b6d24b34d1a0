# Put POSTGRES_PASSWORD (letters and digits, as it goes into a URL) and SECRETS_KEY in a .env file beside this one.
# Both gateways and every command share that key. Keep a copy: the database and its backups need it. Then:
#
#   docker compose run --rm gateway-1 init --name "Your company" --email you@example.com
#   docker compose up -d
#
# The proxy is published on this machine only. Put TLS in front of it, and set TRUSTED_PROXIES=2.
x-gateway: &gateway
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://crossrate:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/crossrate
    REDIS_URL: redis://redis
    SECRETS_KEY: ${SECRETS_KEY:?Set SECRETS_KEY in .env, to at least 32 random characters}
    SECRETS_KEY_PREVIOUS: ${SECRETS_KEY_PREVIOUS:-}
    ALLOWED_PRIVATE_HOSTS: ${ALLOWED_PRIVATE_HOSTS:-}
    PUBLIC_URL: ${PUBLIC_URL:-}
    SMTP_URL: ${SMTP_URL:-}
    TRUSTED_PROXIES: ${TRUSTED_PROXIES:-1}
    METRICS_PORT: 9464
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

services:
  gateway-1: *gateway
  gateway-2: *gateway

  proxy:
    image: nginxinc/nginx-unprivileged:1.28
    restart: unless-stopped
    volumes:
      - ./docs/proxy.conf:/etc/nginx/conf.d/default.conf:ro
    ports:
      - 127.0.0.1:${PORT:-3000}:8080
    depends_on:
      gateway-1:
        condition: service_healthy
      gateway-2:
        condition: service_healthy
    healthcheck:
      test: curl --fail --silent http://127.0.0.1:8080/api/health/ready
      interval: 10s

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: crossrate
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image's first start runs a temporary server on the socket alone.
      test: pg_isready --host 127.0.0.1 --username crossrate
      interval: 2s
      retries: 30

  # It holds only ticks and rate limits, so nothing is saved.
  redis:
    image: redis:7
    restart: unless-stopped
    command: ['redis-server', '--save', '']
    healthcheck:
      test: redis-cli ping
      interval: 2s
      retries: 30

volumes:
  postgres:
