#!/usr/bin/env node
// Everything in this folder is plain JavaScript that Node 20 can run. What every start of `cofre`
// passes through is CommonJS, which Node loads sooner.
const { endWithLauncher, isBuilt, isNewEnough, refuseWindows } = require('./runtime.cjs')

refuseWindows()
if (isNewEnough && isBuilt()) {
  endWithLauncher()
  require('node:module').enableCompileCache()
  require('../dist/cli/main.cjs')
} else {
  void require('./relaunch.cjs').relaunch(process.argv.slice(2))
}
