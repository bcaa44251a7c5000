#!/bin/sh
# Installs or upgrades the bot as a systemd service, with nightly backups:
#
#     sudo sh deploy/install.sh
set -eu

source=$(cd "$(dirname "$0")/.." && pwd)
program=/opt/pizza-marathon
data=/var/lib/pizza-marathon
command=/usr/local/bin/pizza-marathon
user=pizza-marathon
python=${PYTHON:-/usr/bin/python3}

fail() {
    echo "$1" >&2
    exit 1
}

[ "$(id -u)" = 0 ] || fail "Run this as root: sudo sh $0"
"$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null ||
    fail "Install Python 3.11 or newer. Debian 12 and Ubuntu 24.04 come with it."
"$python" -c 'import ensurepip' 2>/dev/null ||
    fail "Install Python's venv module: apt install $(basename "$python")-venv"

umask 022
id "$user" >/dev/null 2>&1 ||
    useradd --system --user-group --home-dir "$data" --shell /usr/sbin/nologin "$user"
install -d -m 700 -o "$user" -g "$user" "$data" "$data/backups"
install -m 755 "$source/deploy/pizza-marathon" "$command"

# A new version may migrate the database, and the old one will not open it after that.
if [ -f "$data/pizza-marathon.db" ]; then
    "$command" backup backups/before-upgrade.db ||
        echo "There is no backup from before this upgrade." >&2
fi

echo "Installing into $program..."
"$python" -m venv "$program"
"$program/bin/python" -m pip install --quiet --disable-pip-version-check \
    --constraint "$source/constraints.txt" "$source"
install -m 644 "$source"/deploy/*.service "$source"/deploy/*.timer /etc/systemd/system/
systemctl daemon-reload

# The first time, this asks for the token.
"$command" run --check || fail "Mend that in $data/.env, and run this again."

systemctl enable --now pizza-marathon-backup.timer
systemctl enable pizza-marathon.service
systemctl restart pizza-marathon.service
echo "The bot is started. Its log: journalctl -u pizza-marathon -f"
echo "Its commands: sudo pizza-marathon --help"
