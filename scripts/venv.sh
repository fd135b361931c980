# Sourced by the other scripts. `prepare TARGET` makes .venv and installs pip's TARGET into it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv

find_python() {
    # arcade, which draws the window, does not install on Python 3.14 yet.
    local versions candidate
    for versions in '(3, 11) <= v < (3, 14)' '(3, 11) <= v'; do
        for candidate in ${PYTHON:-python3 python3.13 python3.12 python3.11 python}; do
            if "$candidate" -c "import sys; v = sys.version_info; sys.exit(not $versions)" 2>/dev/null; then
                echo "$candidate"
                return
            fi
        done
    done
    echo "Wumpus needs Python 3.11 or later. Install it, or name it in PYTHON." >&2
    return 2
}

prepare() {
    local wanted python
    bin=$venv/bin
    [ -d "$venv/Scripts" ] && bin=$venv/Scripts
    wanted="$root $(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)"
    # The tests' install holds all that playing needs.
    if [ -d "$root/_editable" ] && grep -qsxF -e "$wanted $1" -e "$wanted .[dev]" "$venv/installed"; then
        return
    fi
    echo "Setting up $venv. This happens once." >&2
    # An environment that works is kept, even one that came without pip, as uv's do.
    if ! { "$bin/python" -m pip --version || "$bin/python" -m ensurepip; } >/dev/null 2>&1; then
        python=$(find_python) || exit 2
        if [ -e "$venv" ] && [ ! -e "$venv/installed" ] && "$bin/python" -c '' 2>/dev/null; then
            echo "$venv has no pip. Install pip there, or move that folder away." >&2
            exit 2
        fi
        "$python" -m venv --clear "$venv" >&2 </dev/null
        [ -d "$venv/Scripts" ] && bin=$venv/Scripts
    fi
    (cd "$root" && "$bin/python" -m pip install --quiet --disable-pip-version-check \
        --constraint constraints.txt --editable "$1" >&2 </dev/null)
    echo "$wanted $1" >"$venv/installed"
}

# As root on Debian or Ubuntu, install the packages that are missing. Otherwise name them.
need_packages() {
    if command -v dpkg >/dev/null && ! dpkg -s "$@" >/dev/null 2>&1; then
        if [ "$(id -u)" = 0 ]; then
            apt-get update -qq
            DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
        else
            echo "Some tests will be skipped. For them: sudo apt-get install $*" >&2
        fi
    fi
}
