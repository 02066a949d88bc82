# Puts a Python with the atlas checks' libraries on PATH. Sourced after .ci/common.sh.

tools="${TANKYARD_TOOLS:-${CARGO_TARGET_DIR:-$PWD/target}/tools}"
need_packages python3-venv
[[ -x "$tools/venv/bin/pip" ]] || python3 -m venv "$tools/venv"
export PATH="$tools/venv/bin:$tools/bin:$PATH" PYTHONPATH="$PWD/.ci/atlas" PYTHONDONTWRITEBYTECODE=1
pip install -q --disable-pip-version-check numpy==2.4.6 pillow==13.1.0 ruff==0.17.8 mypy==2.5.0
