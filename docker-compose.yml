# Put POSTGRES_PASSWORD (letters and digits, as it goes into a URL) in a .env file beside this one. Then:
#
#   docker compose run --rm gateway init --name "Your company" --email you@example.com
#   docker compose up -d
#
# The gateway is published on this machine only. Put a proxy with TLS in front, and set TRUSTED_PROXIES=1.
services:
  gateway:
    build: .
    init: true
    restart: unless-stopped
    environment:
      DATABASE_URL: postgres://crossrate:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/crossrate
      SMTP_URL: ${SMTP_URL:-}
      TRUSTED_PROXIES: ${TRUSTED_PROXIES:-0}
    ports:
      - 127.0.0.1:${PORT:-3000}:3000
    depends_on:
      postgres:
        condition: service_healthy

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

volumes:
  postgres:
