# See docs/running/container.md. BASE is any Debian whose python3 is 3.11 or newer.
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS python
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates python3 tini \
    && rm -rf /var/lib/apt/lists/*

FROM python AS build
RUN apt-get update && apt-get install --yes --no-install-recommends python3-venv
COPY . /source
RUN python3 -m venv /opt/triviasite \
    && /opt/triviasite/bin/pip install --no-cache-dir \
        --constraint /source/constraints.txt "/source[postgres,redis,oidc]"

FROM python
COPY --from=build /opt/triviasite /opt/triviasite
# A new named volume takes its owner and mode from this folder.
RUN groupadd --gid 10001 trivia \
    && useradd --uid 10001 --gid trivia --home-dir /data --shell /usr/sbin/nologin trivia \
    && install --directory --owner trivia --group trivia --mode 700 /data
ENV PATH=/opt/triviasite/bin:/usr/local/bin:/usr/bin:/bin \
    LANG=C.UTF-8 \
    TRIVIA_DATA_DIR=/data
# Kubernetes can tell that a user is not root only from a number.
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000

# Unlike urllib, http.client ignores a proxy that is set in the environment.
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m CMD ["python3", "-I", "-c", \
    "import http.client, sys; site = http.client.HTTPConnection(sys.argv[1], timeout=8); site.request('GET', '/healthz'); sys.exit(site.getresponse().status != 200)", \
    "127.0.0.1:8000"]

# As process 1, `serve` would ignore a stop while it migrates, and leave orphans as zombies.
ENTRYPOINT ["tini", "-s", "--", "triviasite"]
CMD ["serve", "--host", "0.0.0.0", "--published-port", "8000"]
