import { join } from 'node:path'
import { test } from 'vitest'
import { freePort, startPostgres } from '../support/databases.ts'
import { ALL_PUSHED, CACHE, during, FIRST_COMMIT, machine, startMailApi } from './machine.ts'
import { play } from './play.ts'
import { agent, borrow, call, edit, push, save, user, write } from './steps.ts'

const PYTHON = join(CACHE, 'python')
const PACKAGES = 'python=3.12 django django-environ psycopg2 ruff pre-commit setuptools pip'

const SETTINGS = `
import environ
env = environ.Env()
env.read_env(BASE_DIR / ".env")
SECRET_KEY = env("DJANGO_SECRET_KEY")
DEBUG = env.bool("DJANGO_DEBUG")
ALLOWED_HOSTS = env.list("DJANGO_ALLOWED_HOSTS")
TIME_ZONE = env("TIME_ZONE")
PASSWORD_RESET_TIMEOUT = env.int("PASSWORD_RESET_TIMEOUT")
STATIC_ROOT = BASE_DIR / "staticfiles"
INSTALLED_APPS += ["shop"]
DATABASES = {"default": {"ENGINE": env("DB_ENGINE"), **{key: env("DB_" + key) for key in ["NAME", "USER", "PASSWORD", "HOST", "PORT"]}}}
`

const APP = {
  '.gitignore': '.env\n.venv\n__pycache__\nstaticfiles\n*.egg-info\nbuild\n',
  '.pre-commit-config.yaml': `repos:
  - repo: local
    hooks:
      - { id: ruff, name: ruff, entry: ruff check --select F821, language: system, types: [python] }
`,
  'shop/models.py': `from django.db import models


class Product(models.Model):
    name = models.TextField()
`,
  'shop/tokens.py': `from django.core import signing


def unsubscribe_link(name):
    return signing.dumps(name)
`,
  'libs/money/pyproject.toml': '[project]\nname = "money"\nversion = "1"\n',
  'libs/money/money.py': 'CURRENCY = "BRL"\n',
}

const TESTS = `import os
from urllib.request import Request, urlopen
import money
from django.core import signing
from django.test import TestCase
from .models import Product
from .tokens import unsubscribe_link


class ShopTests(TestCase):
    def test_price(self):
        self.assertEqual((Product.objects.create(name="Tile").price, money.CURRENCY), (0, "BRL"))

    def test_link(self):
        self.assertEqual(signing.loads(unsubscribe_link("ana")), "ana")

    def test_mail(self):
        headers = {"Authorization": "Bearer " + os.environ["MAIL_API_KEY"]}
        self.assertEqual(urlopen(Request(os.environ["MAIL_API_URL"], headers=headers)).read(), b"sent")
`

test('Django on Postgres', async () => {
  const site = machine('django')
  const { secret, canaries, env } = site
  const postgres = await during(startPostgres(secret('postgres')))
  await postgres.sql('alter role app createdb')
  const mail = await startMailApi(site, secret('mail'))
  const port = await freePort()
  env.PATH = `${PYTHON}/bin:${env.PATH}`
  const dotenv = `DJANGO_SETTINGS_MODULE=config.settings
DJANGO_SECRET_KEY='k#(${secret('django', 40, 'abcdefghijklmnopqrstuvwxyz0123456789')}$=!%^&*'
DJANGO_DEBUG=True
DJANGO_ALLOWED_HOSTS=localhost,127.0.0.1,[::1]
DJANGO_SUPERUSER_USERNAME=ana
DJANGO_SUPERUSER_EMAIL=ana@example.com
DJANGO_SUPERUSER_PASSWORD=${secret('superuser', 20)}
TIME_ZONE=America/Sao_Paulo
PASSWORD_RESET_TIMEOUT=3600

DB_ENGINE=django.db.backends.postgresql
DB_NAME=shop
DB_USER=app
DB_PASSWORD=${canaries.postgres}
DB_HOST=localhost
DB_PORT=${postgres.port}

EMAIL_BACKEND=django.core.mail.backends.console.EmailBackend
EMAIL_HOST_PASSWORD=${secret('smtp', 16)}
MAIL_API_URL=https://${mail}/send
MAIL_API_KEY=${canaries.mail}
`
  const manage = (words) => `source .venv/bin/activate && python manage.py ${words}`

  await play(site, [
    user(`test -x ${PYTHON}/bin/pre-commit || micromamba create -qy -p ${PYTHON} -c conda-forge ${PACKAGES}`),
    user(
      'python -m venv --system-site-packages .venv && django-admin startproject config . && django-admin startapp shop',
    ),
    save({ ...APP, '.env': dotenv, '.env.example': dotenv.replace(/=.*/g, '=') }),
    // As in many projects, the generator's own key is in the first commit.
    user(FIRST_COMMIT),
    user(`sed -i '/^SECRET_KEY/d' config/settings.py && echo '${SETTINGS}' >> config/settings.py`),
    user(`${manage('makemigrations')} && python manage.py migrate && python -m pre_commit install &&
      git add -A && git commit -qm "Read the settings from .env" && git push -q`),
    user(`cofre env lend MAIL_API_KEY --host ${mail}`),

    agent('git switch -c prices && .venv/bin/pip install --no-index --no-build-isolation -e libs/money'),
    call('read_file', { path: 'config/settings.py' }, { shows: /env\("DJANGO_SECRET_KEY"\)/ }),
    edit('shop/models.py', 'TextField()\n', 'TextField()\n    price = models.IntegerField(default=0)\n'),
    agent(manage('migrate'), { fails: true, note: /DB_PASSWORD[^]*use_credentials/ }),
    borrow('DB_PASSWORD'),
    agent(`${manage('makemigrations')} && python manage.py migrate`, { shows: /Applying shop.0002/ }),
    write('shop/tests.py', TESTS),
    agent(manage('test'), { shows: /Ran 3 tests/ }),
    user(manage('test'), { shows: /Ran 3 tests/ }),
    agent(manage('collectstatic --noinput')),
    agent(manage('diffsettings'), { shows: /America\/Sao_Paulo/ }),
    call('start_dev_server', { command: `.venv/bin/python manage.py runserver ${port}`, waitSeconds: 300 }),
    agent(`curl -sf 127.0.0.1:${port}/admin/login/`, { shows: /Django administration/ }),
    call('read_dev_server_logs', {}, { shows: /admin\/login/ }),
    call('stop_dev_server'),

    // The hook sets the user's unstaged edit of a sealed file aside, and puts it back.
    user("echo '# To do: expire links' >> shop/tokens.py"),
    agent('git add shop/models.py shop/migrations shop/tests.py && git commit -m "Give products a price"'),
    user('git status --short && git commit -qam "Note a to-do"', { shows: /^ M shop\/tokens.py\n(?! M)/ }),
    push(),
    user(`${manage('migrate --check')} && ${ALL_PUSHED}`),
  ])
})
