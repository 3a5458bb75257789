# Sourced by the other scripts. `ensure_venv [EXTRA...]` makes .venv and installs requirements.txt
# and those extras of pyproject.toml, unless they are there already. It sets $root and $python.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
python=$root/.venv/bin/python

_find_python() {
    local candidate
    for candidate in python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "Triviasite needs Python 3.11 or newer, and none is on the PATH." >&2
    return 1
}

_make_venv() {
    # pip is the last thing venv adds, so without it an earlier attempt was cut short.
    [[ -x $python && -e $root/.venv/bin/pip ]] && return
    local system_python
    system_python=$(_find_python) || exit
    echo "Making .venv" >&2
    "$system_python" -m venv --clear "$root/.venv" >&2 || exit
}

# Prints the requirements of a group: "base", or the name of an extra.
_requirements() {
    if [[ $1 == base ]]; then
        cat "$root/requirements.txt"
    else
        "$python" - "$root/pyproject.toml" "$1" <<'PYTHON'
import sys, tomllib
with open(sys.argv[1], "rb") as file:
    print(*tomllib.load(file)["project"]["optional-dependencies"][sys.argv[2]], sep="\n")
PYTHON
    fi
}

_install() {
    local stamp=$root/.venv/.installed-$1 wanted=$root/.venv/.wanted-$1.txt requirements checksum
    requirements=$(_requirements "$1") || exit
    checksum=$(cat - "$root/constraints.txt" <<<"$requirements" | cksum)
    [[ -f $stamp && $(<"$stamp") == "$checksum" ]] && return
    echo "Installing the $1 requirements" >&2
    echo "$requirements" >"$wanted"
    "$python" -m pip install --quiet --disable-pip-version-check \
        --requirement "$wanted" --constraint "$root/constraints.txt" >&2 || exit
    echo "$checksum" >"$stamp"
}

# Prints the extras that the settings ask for, in the environment or in the given .env file.
needed_extras() {
    local pair variable
    for pair in DATABASE_URL:postgres REDIS_URL:redis KAFKA_BOOTSTRAP_SERVERS:kafka \
        TRIVIA_OIDC_URL:oidc; do
        variable=${pair%:*}
        if [[ -n ${!variable:-} ]] || grep -qsE "^(export )?$variable=." "${1:-/dev/null}"; then
            echo "${pair#*:}"
        fi
    done
}

ensure_venv() {
    local group
    _make_venv
    for group in base "$@"; do
        _install "$group"
    done
}
