name: Installers

on:
  workflow_dispatch:
  push:
    tags: ["v*"]
  pull_request:
    paths: ["installer/**", "pyproject.toml", ".github/workflows/installers.yml"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build runs only on systems as new as the one that made it.
        os: [ubuntu-22.04, windows-2022, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install uv

      - name: Install Qt's libraries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends xvfb xauth xdg-utils desktop-file-utils shared-mime-info \
            libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon-x11-0 libx11-xcb1 libxcb-cursor0 \
            libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 libxcb-shape0 \
            libxcb-xfixes0 libxcb-xkb1

      - name: Build
        run: |
          uv venv build/env
          uv pip install --python build/env -r pyproject.toml --group installer -c installer/constraints.txt
          uv run --no-project --python build/env python -m installer.build

      - name: Install and test on Linux
        if: runner.os == 'Linux'
        run: |
          tar -xf dist/Headland-*.tar.xz -C "$RUNNER_TEMP"
          "$RUNNER_TEMP/Headland/install.sh"
          xvfb-run -a -s "-screen 0 1366x768x24" python installer/smoke.py ~/.local/lib/headland --pictures pictures
          test "$(xdg-mime query default application/x-headland)" = headland-gui.desktop

      - name: Install and test on Windows
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $setup = (Get-Item dist/Headland-*.exe).FullName
          $ended = (Start-Process $setup -ArgumentList '/VERYSILENT', '/SUPPRESSMSGBOXES' -Wait -PassThru).ExitCode
          if ($ended) { throw "The installer ended with $ended." }
          $opener = (Get-Item 'HKCU:\Software\Classes\Headland.Workbook\shell\open\command').GetValue('')
          if ($opener -notlike '*headland-gui.exe*') { throw 'Workbooks are not associated.' }
          python installer/smoke.py "$env:LOCALAPPDATA\Programs\Headland" --pictures pictures

      - name: Unpack and test on macOS
        if: runner.os == 'macOS'
        run: |
          ditto -x -k dist/Headland-*.zip "$RUNNER_TEMP"
          codesign --verify --deep "$RUNNER_TEMP/Headland.app"
          python installer/smoke.py "$RUNNER_TEMP/Headland.app/Contents/MacOS" --pictures pictures

      - uses: actions/upload-artifact@v4
        with:
          name: Headland-${{ runner.os }}
          path: dist/Headland-*
          if-no-files-found: error
          compression-level: 0
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: pictures-${{ runner.os }}
          path: pictures
          if-no-files-found: ignore
