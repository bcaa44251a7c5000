#!/bin/sh
# Installs or upgrades the bot as a systemd service, with nightly backups:
#
#     sudo sh deploy/install.sh
#
# A server with no settings takes those in the project folder's .env. A server with no database
# takes the games in that folder: the backup for-server.db, or else the folder's own database.
set -eu

source=$(cd "$(dirname "$0")/.." && pwd)
program=/opt/pizza-marathon
data=/var/lib/pizza-marathon
command=/usr/local/bin/pizza-marathon
games=$source/for-server.db
noted=$program/backed-up-for
user=pizza-marathon
python=${PYTHON:-/usr/bin/python3}

fail() {
    echo "$1" >&2
    exit 1
}

in_source() {
    (cd "$source" && "$program/bin/pizza-marathon" "$@")
}

# The command is asked, since only it knows where DATABASE_PATH points.
has_database() {
    ! "$1" status 2>&1 | grep -Eq '^There is no database| is empty: '
}

take_settings() {
    draft=$(mktemp)
    cat "$source/.env" >"$draft"
    # The service can write only in its own folder, wherever the database was before.
    "$program/bin/python" -I -c 'import pathlib, sys; from bot.settings.envfile import save
save(pathlib.Path(sys.argv[1]), "DATABASE_PATH", "pizza-marathon.db")' "$draft"
    install -m 600 -o "$user" -g "$user" "$draft" "$data/.env"
    rm "$draft"
    echo "The settings are copied from $source/.env."
}

take_games() {
    if [ ! -f "$games" ] && has_database in_source; then
        in_source backup "$games"
    fi
    if [ -f "$games" ]; then
        "$command" restore - <"$games"
    fi
}

# A new version migrates the database when it starts, and the old one cannot open it after that.
# The copy is made once for each version, so that a second run does not put a migrated one there.
back_up_before_upgrade() {
    version=$("$command" --version)
    if [ "$version" != "$(cat "$noted" 2>/dev/null)" ]; then
        "$command" backup --set-aside backups/before-upgrade.db ||
            fail "The bot is not restarted without a backup. Mend that, and run this again."
        echo "$version" >"$noted"
    fi
}

[ "$(id -u)" = 0 ] || fail "Run this as root: sudo sh $0"
"$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null ||
    fail "Install Python 3.11 or newer. Debian 12 and Ubuntu 24.04 come with it."
"$python" -c 'import sqlite3, sys; sys.exit(sqlite3.sqlite_version_info < (3, 35))' ||
    fail "This Python needs SQLite 3.35 or newer. Debian 12 and Ubuntu 24.04 come with it."
"$python" -c 'import ensurepip' 2>/dev/null ||
    fail "Install Python's venv module: apt install $(basename "$python")-venv"

umask 022
id "$user" >/dev/null 2>&1 ||
    useradd --system --user-group --home-dir "$data" --shell /usr/sbin/nologin "$user"
install -d -m 700 -o "$user" -g "$user" "$data" "$data/backups"
install -m 755 "$source/deploy/pizza-marathon" "$command"

# The note is out of date if another version has been installed since it was written.
[ "$("$command" --version 2>/dev/null)" = "$(cat "$noted" 2>/dev/null)" ] || rm -f "$noted"

echo "Installing into $program..."
"$python" -m venv "$program"
"$program/bin/python" -m pip install --quiet --disable-pip-version-check \
    --constraint "$source/constraints.txt" "$source"
install -m 644 "$source"/deploy/*.service "$source"/deploy/*.timer /etc/systemd/system/
systemctl daemon-reload

if [ -f "$source/.env" ]; then
    if [ -e "$data/.env" ]; then
        echo "The server keeps its own settings, in $data/.env."
    else
        take_settings
    fi
fi

if has_database "$command"; then
    back_up_before_upgrade
    [ ! -f "$games" ] || echo "The server keeps its own games, and $games is not used."
else
    take_games
fi

# If the settings have no token, this asks for it.
"$command" run --check || fail "Mend that in $data/.env, and run this again."

systemctl enable --now pizza-marathon-backup.timer
systemctl enable pizza-marathon.service
systemctl restart pizza-marathon.service
echo "The bot is started. Its log: journalctl -u pizza-marathon -f"
echo "Its commands: sudo pizza-marathon --help"
