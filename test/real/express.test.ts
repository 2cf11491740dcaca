import { test } from 'vitest'
import { freePort, startRedis } from '../support/databases.ts'
import { ALL_PUSHED, during, FIRST_COMMIT, machine } from './machine.ts'
import { play } from './play.ts'
import { agent, borrow, call, edit, push, save, user, write } from './steps.ts'

const APP = {
  'config.js': `require('dotenv').config({ quiet: true })
    const Joi = require('joi')
    const schema = Joi.object({
      NODE_ENV: Joi.valid('development', 'test', 'production'),
      PORT: Joi.number().port().required(),
      JWT_SECRET: Joi.string().hex().length(64).required(),
      JWT_ALGORITHM: Joi.valid('HS256', 'HS512').required(),
      JWT_EXPIRES_IN: Joi.string().pattern(/^\\d+[mhd]$/).required(),
      BCRYPT_SALT_ROUNDS: Joi.number().max(15).required(),
      REDIS_URL: Joi.string().uri({ scheme: 'redis' }).required(),
      REDIS_KEY_PREFIX: Joi.valid('api:').required(),
      SENTRY_DSN: Joi.string().uri(),
    })
    module.exports = Joi.attempt({ ...process.env }, schema.unknown())`,
  'redis.js': `const { REDIS_URL, REDIS_KEY_PREFIX } = require('./config')
    module.exports = new (require('ioredis'))(REDIS_URL, { keyPrefix: REDIS_KEY_PREFIX, retryStrategy: null })`,
  'middleware/verifyToken.js': `const jwt = require('jsonwebtoken'), { JWT_SECRET } = require('../config')
    module.exports = (req, res, next) => jwt.verify(req.get('authorization')?.slice(7), JWT_SECRET, (error, claims) => {
      if (error) return res.sendStatus(401)
      req.user = claims.sub
      next()
    })`,
  'routes/users.js': `const jwt = require('jsonwebtoken'), config = require('../config'), redis = require('../redis')
    const options = { algorithm: config.JWT_ALGORITHM, expiresIn: config.JWT_EXPIRES_IN }
    module.exports = require('express').Router()
      .post('/login', (req, res) => res.send(jwt.sign({ sub: 'ana' }, config.JWT_SECRET, options)))
      .get('/me', require('../middleware/verifyToken'), (req, res, next) =>
        redis.incr(req.user).then((visits) => res.json({ user: req.user, visits }), next))`,
  'test/users.test.js': `const request = require('supertest'), app = require('../app')
    afterAll(() => require('../redis').disconnect())
    test('a request with no token is unauthorized', () => request(app).get('/users/me').expect(401))
    test('a signed-in user is known', async () => {
      const { text } = await request(app).post('/users/login')
      await request(app).get('/users/me').auth(text, { type: 'bearer' }).expect(200, /"user":"ana"/)
    })`,
  '.lintstagedrc.json': '{ "*.js": "prettier --write" }\n',
}

test('Express with JWT and Redis', async () => {
  const api = machine('express')
  const { secret } = api
  const redis = await during(startRedis(secret('redis')))
  const port = await freePort()
  const hex = '0123456789abcdef'
  const dotenv = `# Server
NODE_ENV=development
PORT=${port}
LOG_LEVEL=debug
CORS_ORIGINS=http://localhost:5173,https://shop.example.com

# Sessions
JWT_SECRET=${secret('jwt', 64, hex)}
JWT_ALGORITHM=HS256
JWT_EXPIRES_IN=15m
REFRESH_TOKEN_SECRET="${secret('refresh', 48)}"
REFRESH_TOKEN_TTL=7d
BCRYPT_SALT_ROUNDS=10
COOKIE_SECRET='${secret('cookie')}' # rotate yearly

REDIS_URL=redis://:${api.canaries.redis}@localhost:${redis.port}/1
REDIS_KEY_PREFIX=api:
RATE_LIMIT_WINDOW_MS=900000

SMTP_HOST=smtp.example.com
SMTP_PORT=587
SMTP_USER=api@example.com
SMTP_PASS=${secret('smtp', 20)}
SENTRY_DSN=https://${secret('sentry', 32, hex)}@o1.ingest.example.com/42
`
  const signIn = `TOKEN=$(curl -sf -X POST localhost:${port}/users/login) && curl -sf localhost:${port}/users/me -H "Authorization: Bearer $TOKEN"`

  await play(api, [
    user('npx --yes express-generator --no-view --git .'),
    save({ ...APP, '.env': dotenv, '.env.example': dotenv.replace(/=.*/g, '=') }),
    user(FIRST_COMMIT),
    user(
      'npm install dotenv joi jsonwebtoken ioredis && npm install -D jest supertest nodemon husky lint-staged prettier',
    ),
    user(`npx husky init && echo 'npx lint-staged && npm test' > .husky/pre-commit &&
      npm pkg set scripts.test=jest scripts.dev='nodemon -r dotenv/config bin/www' &&
      npx prettier --write . && git add -A && git commit -qm "Add sign-in" && git push -q && npm test`),

    agent('git status --short && git log --oneline && ls -a'),
    call('list_env_names', {}, { shows: /REDIS_URL/ }),
    agent('git switch -c visits && npm ci'),
    agent('npm install helmet'),
    edit('app.js', 'app.use(express.json());', "app.use(require('helmet')())\napp.use(express.json());"),
    agent('npm test', { fails: true, note: /REDIS_URL[^]*use_credentials/ }),
    borrow('REDIS_URL'),
    agent('npm test -- --coverage'),
    agent('redis-cli --no-auth-warning -u "$REDIS_URL" get api:ana', { shows: /^\d+$/ }),
    write(
      'test/health.test.js',
      "test('health', () => require('supertest')(require('../app')).get('/users/health').expect(200))\nafterAll(() => require('../redis').disconnect())\n",
    ),
    // An ordinary failure, beside a passing test that speaks of tokens.
    agent('npx jest --verbose', { fails: true, shows: /404/ }),
    call('start_dev_server', {}, { shows: new RegExp(`:${port}`) }),
    agent(signIn, { shows: /"user":"ana"/ }),
    user(signIn, { shows: /"user":"ana"/ }),
    save({ '.env': `${dotenv}WEBHOOK_SECRET=${secret('webhook')}\n` }),
    call('read_dev_server_logs', {}, { shows: /running/i }),
    agent(signIn, { shows: /"user":"ana"/ }),
    call('stop_dev_server'),
    edit('routes/users.js', '.post("/login"', ".get('/health', (req, res) => res.send('ok')).post('/login'"),
    agent('npx prettier --write .'),
    agent(`node -e "console.log(require('./config'))"`, { shows: /JWT_EXPIRES_IN: '15m'/ }),

    // The user has work of their own in the tree, in a sealed file too, which the hook stashes and puts back.
    user("echo '// To do: refresh' >> middleware/verifyToken.js && echo '# API' > NOTES.md"),
    edit('app.js', 'module.exports = app;', 'module.exports   =   app'),
    agent('git add app.js routes test package.json package-lock.json && git commit -m "Add a health route"'),
    user("git show HEAD:app.js | grep -x 'module.exports = app;' && git status --short && git stash list", {
      shows: /^.*\n M middleware\/verifyToken.js\n\?\? NOTES.md\n$/,
    }),
    agent('git add -A && git commit -m "Keep the notes"'),
    push(),
    user(`npm test && ${ALL_PUSHED}`),

    user(`git clone -q ~/origin.git ~/colleague && cd ~/colleague &&
      sed -i '1i // Checks the bearer' middleware/verifyToken.js &&
      git commit -qam "Describe the middleware" && git push -q`),
    call('git_remote', { action: 'fetch' }),
    agent('git merge --no-edit origin/main'),
    agent('npm test'),
    push(),
    user(ALL_PUSHED),
  ])
})
