# From the root of the project, with the token in .env:
#
#     docker compose -f deploy/compose.yaml up -d --build

name: pizza-marathon

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    # These two belong to the container, whatever .env says for a run outside it.
    environment:
      DATABASE_PATH: /data/pizza-marathon.db
      HTTP_LISTEN: 0.0.0.0:8080
    # For a webhook, or to watch /health from the host:
    # ports: ["127.0.0.1:8080:8080"]
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 30s
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  data:
