import { expect, test } from 'vitest'
import { classifyFolder, classifyName } from './path-class.ts'

const NAMES = {
  'sealed dotenv': '.env a/.Env.Local prod.env .env~ .dev.vars.staging prod.env.bak secrets/.env',
  'sealed template': '.env.example example.env .env.local.sample .dev.vars.example',
  'sealed data':
    'CREDENTIALS.JSON a.PEM a.pfx id_ed25519 id_rsa_work a/.ssh/config.ts Secrets/a/b.txt keyboard.json keywords.md ſecret.txt k\u200Bey.txt .netrc',
  'sealed source':
    'commonKey.ts snapshotKeys.ts apiKeyUpdate.ts keyUpload.ts monkeyToken.ts toKenKeyboard.ts key.svg src/secrets/index.ts',
  'guarded source':
    'HotKeys.tsx KeyboardNav.vue monkeypatch.py onKeyDown.ts secretary.jpg usehotkeys.js keywords.R keyboard.ps1 monkey.heic',
  'guarded credentials': '.NPMRC apps/web/.envrc .envrc.local',
  'guarded data':
    '.git .git/hooks/pre-push a/.git/HEAD .gitlab-ci.yml .circleci/config.yml Jenkinsfile .cofre/project.json',
  open: '.gitignore .github/CODEOWNERS keys/index.ts tokens/colour.css .env/lib/site.py app.env.ts .environment id_rsa.pub credentials.ts my-secrets/a.ts ação.ts',
}

test.each(Object.entries(NAMES))('%s', (expected, names) => {
  const found = (name) => [classifyName(name).class, classifyName(name).kind].join(' ').trim()
  expect(names.split(' ').filter((name) => found(name) !== expected)).toEqual([])
})

test("the rules for a file's name do not apply to a folder", () => {
  const classes = ['keys', '.env', 'a/secrets', '.ssh', '.git', '.github/workflows'].map(
    (name) => classifyFolder(name).class,
  )
  expect(classes).toEqual(['open', 'open', 'sealed', 'sealed', 'guarded', 'guarded'])
})
