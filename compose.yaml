# Athas on PostgreSQL, behind Caddy, which gets its own certificate. See docs/hosting.md.
services:
  athas:
    build: .
    environment:
      ATHAS_PUBLIC_URL: https://${DOMAIN:?Set DOMAIN to the site's host name}
      DATABASE_URL: postgresql://athas:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}@database/athas
    env_file:
      - path: .env
        required: false
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: athas
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U athas
      interval: 5s
    restart: unless-stopped

  proxy:
    image: caddy:2
    command: caddy reverse-proxy --from ${DOMAIN} --to athas:8000
    ports: ["80:80", "443:443"]
    volumes:
      - certificates:/data
    restart: unless-stopped

volumes:
  database:
  certificates:
