# The site with PostgreSQL. Settings go in a .env file beside this one.
# See docs/running/container.md.
name: triviasite

services:
  site:
    build: .
    command: serve --host 0.0.0.0 --published-port ${PUBLISH_PORT:-8000}
    env_file: .env
    environment:
      DATABASE_URL: postgres://trivia@db/trivia
      # Outside the URL, the password needs no percent-encoding.
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?set it in .env, beside compose.yaml}
    ports:
      - ${PUBLISH_ADDRESS:-0.0.0.0}:${PUBLISH_PORT:-8000}:8000
    volumes:
      - data:/data
    depends_on:
      db:
        condition: service_healthy
    restart: unless-stopped
    # `serve` gives requests and tasks eight seconds to finish.
    stop_grace_period: 15s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  db:
    image: postgres:17
    environment:
      POSTGRES_USER: trivia
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because a server that is still creating the database answers on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=trivia]
      interval: 5s
      start_period: 1m
    restart: unless-stopped

volumes:
  data:
  database:
