# What `.ci/run` cannot show: Electron's real window, and the sandbox on other systems.
name: Systems

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  window-and-sandbox:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    env:
      # Makes the window test fail, and not skip, if Electron or the display is missing.
      COFRE_TEST_WINDOW: '1'
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - name: Build, and download Electron
        run: |
          npm run build
          node --print "require('electron')"
      - name: Install the system packages, and allow user namespaces as Cofre advises
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq bubblewrap socat xvfb
          for program in /usr/bin/bwrap "$PWD/node_modules/electron/dist/electron"; do
            name="cofre-$(basename "$program")"
            echo "abi <abi/4.0>, profile $name $program flags=(unconfined) { userns, }" |
              sudo tee "/etc/apparmor.d/$name"
            sudo apparmor_parser -r "/etc/apparmor.d/$name"
          done
      - name: The window
        run: ${{ runner.os == 'Linux' && 'xvfb-run -a' || '' }} npx vitest run desktop/electron
      - name: The sandbox cases
        if: ${{ !cancelled() }}
        run: npx vitest run test/sandbox/cases.test.ts
      - name: The installer
        if: ${{ !cancelled() }}
        run: npm run package -- --publish never
