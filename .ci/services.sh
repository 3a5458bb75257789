# Sourced by .ci/run: the programs that it needs, and a private PostgreSQL and Redis on loopback.

_postgres_bin() {
    printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1
}

install_system_packages() {
    local missing=() as_root=()
    command -v chromium-headless-shell >/dev/null || missing+=(chromium-headless-shell)
    command -v firefox-esr >/dev/null || missing+=(firefox-esr)
    command -v WebKitWebDriver >/dev/null || missing+=(webkit2gtk-driver)
    command -v Xvfb >/dev/null || missing+=(xvfb)
    command -v npm >/dev/null || missing+=(npm)
    command -v redis-server >/dev/null || missing+=(redis-server)
    command -v nginx >/dev/null || [[ -x /usr/sbin/nginx ]] || missing+=(nginx)
    command -v pgbouncer >/dev/null || [[ -x /usr/sbin/pgbouncer ]] || missing+=(pgbouncer)
    command -v xgettext >/dev/null || missing+=(gettext)
    command -v openssl >/dev/null || missing+=(openssl)
    [[ -x $(_postgres_bin)/initdb ]] || missing+=(postgresql)
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Debian has no geckodriver, so it comes from conda-forge, into the given folder.
install_geckodriver() {
    command -v geckodriver >/dev/null && return
    if ! command -v micromamba >/dev/null; then
        echo "The Firefox test needs geckodriver on the PATH, or micromamba to install it." >&2
        return 1
    fi
    micromamba create --quiet --yes --prefix "$1" --override-channels --channel conda-forge \
        geckodriver
    export PATH=$PATH:$1/bin
}

_free_port() {
    "$python" -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'
}

# Runs one of PostgreSQL's programs, which refuse to run as root.
_postgres() {
    local as_owner=()
    ((EUID != 0)) || as_owner=(runuser -u postgres --)
    (cd "$postgres_dir" && "${as_owner[@]}" "$(_postgres_bin)/$1" "${@:2}" >/dev/null)
}

# Sets $postgres_url and $redis_url.
start_services() {
    local port
    postgres_dir=$(mktemp -d /tmp/triviasite-postgres.XXXXXX)
    ((EUID != 0)) || chown postgres "$postgres_dir"
    port=$(_free_port)
    _postgres initdb --pgdata=data --username=trivia --auth=trust --encoding=UTF8 \
        --locale=C.UTF-8 --no-sync
    _postgres pg_ctl start --pgdata=data --log=log --wait --options="-p $port -k $postgres_dir \
        -c listen_addresses=127.0.0.1 -c max_connections=200 -c fsync=off"
    postgres_url=postgres://trivia@127.0.0.1:$port/postgres

    port=$(_free_port)
    redis-server --bind 127.0.0.1 --port "$port" --save "" >/dev/null &
    redis_pid=$!
    until redis-cli -p "$port" ping &>/dev/null; do
        kill -0 "$redis_pid"
        sleep 0.1
    done
    redis_url=redis://127.0.0.1:$port/0
}

stop_services() {
    if [[ -n ${redis_pid:-} ]]; then
        kill "$redis_pid" || true
    fi
    if [[ -n ${postgres_dir:-} ]]; then
        _postgres pg_ctl stop --pgdata=data --mode=immediate || true
        rm -rf "$postgres_dir"
    fi
}
