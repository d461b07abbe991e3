#!/bin/sh
# Install Headland for this user, or remove it with --uninstall. Workbooks and the data folder are never touched.
set -eu

here=$(cd "$(dirname "$0")" && pwd -P)
share=${XDG_DATA_HOME:-$HOME/.local/share}
programs=$HOME/.local/lib/headland
link=$HOME/.local/bin/headland
launcher=$share/applications/headland-gui.desktop
type=$share/mime/packages/headland.xml
icon=$share/icons/hicolor/scalable/apps/headland.svg

refresh() {
    if command -v update-mime-database >/dev/null && [ -d "$share/mime/packages" ]; then
        update-mime-database "$share/mime"
    fi
    if command -v update-desktop-database >/dev/null && [ -d "$share/applications" ]; then
        update-desktop-database "$share/applications"
    fi
}

linked() { [ "$(readlink "$link" || true)" = "$programs/headland" ]; }

case "$*" in
--uninstall)
    if linked; then rm "$link"; fi
    rm -rf "$programs" "$launcher" "$type" "$icon"
    refresh
    echo "Headland is removed. Your workbooks and backups are kept."
    exit
    ;;
"") ;;
*)
    echo "Usage: install.sh [--uninstall]" >&2
    exit 2
    ;;
esac

if [ ! -x "$here/headland-gui" ]; then
    echo "Run the install.sh that is in the unpacked Headland folder." >&2
    exit 2
fi
for each in "$programs" "$link" "$launcher" "$type" "$icon"; do mkdir -p "$(dirname "$each")"; done

# Copied first, so that a full disk leaves the earlier version working.
rm -rf "$programs.new"
mkdir "$programs.new"
(cd "$here" && cp -RP _internal headland headland-gui headland-gui.desktop headland.svg headland.xml install.sh "$programs.new")
rm -rf "$programs"
mv "$programs.new" "$programs"

cp "$programs/headland.xml" "$type"
cp "$programs/headland.svg" "$icon"
# A launcher's command is quoted only where it must be, because xdg-open's fallback cannot read quotes.
command=$programs/headland-gui
case $command in
*[!A-Za-z0-9/._@-]*) command=\"$(printf %s "$command" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')\" ;;
esac
{
    grep -v '^Exec=' "$programs/headland-gui.desktop"
    printf 'Exec=%s %%f\n' "$command"
} >"$launcher"
refresh

echo "Headland is in your applications menu, and opens .headland files."
if linked || { [ ! -e "$link" ] && [ ! -L "$link" ] && ln -s "$programs/headland" "$link"; }; then
    echo "The command is $link."
else
    echo "$link is another program, and is left alone. The command is $programs/headland."
fi
echo "To remove it: $programs/install.sh --uninstall"
