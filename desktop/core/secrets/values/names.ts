import { anyOf, anyWord, inOrder } from '../../files/patterns.ts'
import { asName } from '../marker.ts'
import { looksRandom } from './randomness.ts'

/** Matches a name that ends in one of these words, after `lead`. */
const endingIn = (lead: string, words: string): RegExp =>
  new RegExp(inOrder(anyOf(lead), anyWord(words), /$/))

const PASSWORD_WORD = new RegExp(
  anyOf(
    /SECRET(?!AR)|PASSW(?:OR)?[DT](?!LESS)|PASSPHRASE|SENHA|SEGREDO|CONTRASENA|KENNWORT|WACHTWOORD|MNEMONIC/,
    /(?:^|_)(?:CREDENTIALS?|CREDS|PASSE?|PASSCODE|MDP|PWD?|PSW|PSK|PIN|SALT|PEPPER|SERVICE_ROLE)\d*(?:_|$)/,
    // Clipped spellings, and more languages.
    /PAS+WRD|PASWORD|PS+WD|(?:^|_)PWORD|CONTRASENIA|SALASANA|LOSENORD|PASSORD|(?:^|_)(?:PAROLA?|HASLO|SIFRE)(?:_|$)/,
    /(?:^|_)(?:PINCODE|(?:ADMIN|USER|CARD|SIM)PIN|PUK|SNMP_COMMUNITY|(?:WALLET|ENCRYPTION|BACKUP)_PHRASE)$/,
    // Anywhere else in a name it only means "not for the browser", as in `NEXT_PRIVATE_SMTP_HOST`.
    /(?:^|_)PRIVATE(?:$|_(?:KEY|CODE|PHRASE))/,
    /(?<!ASK|BY|COM|SUR|OVER|MULTI|LOW|HIGH|BAND)PASS$|(?<!OLD)PWD$|(?:DB|PG|SQL|SMTP|FTP|MAIL|ROOT|ADMIN|USER|STORE|BIND)PW$/,
    /(?:^|_)(?:SEED|(?:SEED|RECOVERY)_(?:PHRASE|WORDS)|CVV|CARD_NUMBER|SECURITY_ANSWER|(?:RELEASE|ERLANG)_COOKIE)$/,
    /(?:^|_)(?:ACCESS|INVITE|ADMIN|MASTER|BACKUP|RECOVERY|UNLOCK|OTP)_CODES?$/,
  ),
)
const KEY_WORD = new RegExp(
  anyOf(
    /(?<!MON|DON|TUR|HOC|HOT|VAL)(?:KEY|TOKEN|CHAVE|CLAVE)(?:_|\d*$)/,
    endingIn(
      '^|_',
      '(?:MASTER)?AUTH AUTHORIZATION BEARER HMAC JWT PAT SIG SIGNATURE (?:ENCRYPTION|CIPHER|AES)_IV',
    ),
    // Most plurals, such as `MAX_TOKENS`, are no credential.
    endingIn('^|_', '(?:API|APP|ACCESS|AUTH|ENCRYPTION|SIGNING|SESSION|COOKIE)_(?:KEYS|TOKENS)'),
  ),
)
/** Endings of names that describe a secret without being one: `TOKEN_EXPIRES_IN`, `KEY_PATH`. */
const ABOUT = endingIn(
  '_',
  `
  URL URI PATH FILE DIR NAME HEADER TYPE TTL IN EXPIRY EXPIRATION LIFETIME TIMEOUT VALIDITY LENGTH SIZE LIMIT
  ROUNDS ALG ALGORITHMS? ENABLED REQUIRED LABEL FIELD ERROR REF HELPER MS SECONDS MINUTES HOURS DAYS
  HASHERS? ENCODER POLICY TABLE ALIAS FORMAT ENCODING METHOD MODE ROUTE FOLDER LOCATION TEMPLATE SUBJECT
  REDIRECT COMPLEXITY CHARACTERS SYMBOL STRATEGY SEPARATOR (?:DE)?SERIALIZER PATTERN REGEX ROTATION`,
)
/** As `ABOUT`, except straight after "password": `SENHA_BROKER` is the broker's password. */
const ABOUT_SERVICE = endingIn(
  '(?<!^SENHA|^CONTRASENA|^PASS|^PASSWORD|^PWD)_',
  'BROKER DRIVER PROVIDER BACKEND HOST DOMAIN IP PORT BUCKET REGION ENDPOINT ISSUER AUDIENCE SCOPES? STORE ENGINE NAMESPACE PARAM',
)
/** Words that make a number under a credential's name a measure of it. */
const MEASURE_WORDS = anyWord(`
  MIN MAX LEN COUNT AGE TIME DURATION INTERVAL WINDOW EXP EXPIRES? EXPIRY EXPIRATION TTL LIFE LIFETIME LIFESPAN
  MAXAGE TIMEOUT PERIOD DELAY LEEWAY MARGIN SKEW ATTEMPTS RETRIES HISTORY BUDGET MEMORY BCRYPT ROUNDS? FACTOR
  DECIMALS LENGTH COST STRENGTH SCORE RATE THRESHOLD ITERATIONS BITS BYTES DIGITS VERSION`)
/** Earlier in a name these say what a credential is for, as in `PRICE_FEED_TOKEN`. */
const MEASURE_ENDING = endingIn('_', 'THROTTLE QUOTA PRICE PER_[A-Z]+')
const MEASURE = new RegExp(anyOf(inOrder(/(?:^|_)/, MEASURE_WORDS, /(?:_|$)/), MEASURE_ENDING))
/** Keys that are made to be handed out. */
const PUBLISHED = /(?:PUBLISHABLE|PUBLIC|ANON|SITE)_KEY$|FIREBASE_API_KEY$/

/** Endings of names whose values describe the setup, and which the project's code and docs repeat. */
const DESCRIBES = endingIn(
  '^|_',
  `
  NAME TITLE HOST HOSTNAME DOMAIN ORIGINS? ADDRESS EMAIL FROM TO USER USERNAME DB DATABASE SCHEMA TABLE
  BUCKET QUEUE TOPIC REGION ZONE TZ TIMEZONE LANG LOCALE MODEL VERSION PROVIDER DRIVER MODE LEVEL ENV
  ENVIRONMENT PROJECT ID ISSUER AUDIENCE SCOPES? OPTIONS OPTS ENDPOINT DEBUG SLUG ORG BRANCH INDEX COLLECTION
  NAMESPACE ALG ALGORITHM TTL TIMEOUT SIZE LIMIT FORMAT DIALECT CHARSET ENCODING CURRENCY CRON SCHEDULE DIR
  PREFIX`,
)
/** Keys that look something up, and open nothing. */
const LOOKS_UP = /(?:^|_)(?:CACHE|SORT|PARTITION|PRIMARY|FOREIGN|ROUTING|STORAGE|QUERY)_KEY$/

export const PROVISIONED_NAMES: readonly string[] = [
  'VITE_FIREBASE_API_KEY',
  'VITE_FIREBASE_AUTH_DOMAIN',
  'VITE_FIREBASE_PROJECT_ID',
  'VITE_FIREBASE_TENANT_ID',
  'GIP_TENANT_ID',
  'GCP_PROJECT_ID',
]

const isAbout = (name: string): boolean => ABOUT.test(name) || ABOUT_SERVICE.test(name)

/** Whether a name says "password" or "secret", which nothing public is called. */
export const saysPassword = (label: string): boolean =>
  PASSWORD_WORD.test(asName(label)) && !isAbout(asName(label))

/** Whether a name, in any style, says that its value is a credential. */
export function saysSecret(label: string): boolean {
  const name = asName(label)
  if (PASSWORD_WORD.test(name)) return !isAbout(name)
  return KEY_WORD.test(name) && !PUBLISHED.test(name) && !isAbout(name) && !name.endsWith('_PREFIX')
}

/** Whether a name says that its value is made to be handed out: an anon key, a client's id. */
export const saysPublished = (name: string): boolean =>
  (PUBLISHED.test(name) || name.endsWith('_ID')) && !saysSecret(name)

/** Whether a name may count or time a credential: `PASSWORD_MIN_DIGITS`, `MAX_TOKEN_AGE`. */
export const saysMeasure = (label: string): boolean => MEASURE.test(asName(label))

/** Whether a name says that its value describes the setup: a host, a bucket, a model. */
export const describesSetup = (label: string): boolean =>
  DESCRIBES.test(asName(label)) || isAbout(asName(label))

/** Whether a name's `KEY` may well be a column's name, and no credential. */
export const namesLookupKey = (name: string): boolean => LOOKS_UP.test(name)

/** A line of a pasted key that ends in `=` parses as a name. It must not be shown as one. */
export const isPlausibleName = (name: string): boolean =>
  !(name.length >= 16 && /[a-z]/.test(name) && looksRandom(name))

const STEERS_PROGRAMS = endingIn(
  '^',
  String.raw`
  PATH HOME SHELL ENV IFS PS4 EDITOR VISUAL PAGER BROWSER ZDOTDIR PROMPT_COMMAND SHELLOPTS BASH_\w+
  LD_(?:PRELOAD|AUDIT|LIBRARY_PATH) DYLD_\w+ NODE_(?:OPTIONS|PATH|EXTRA_CA_CERTS|TLS_REJECT_UNAUTHORIZED)
  BUN_OPTIONS ESBUILD_BINARY_PATH NPM_CONFIG_\w+ DOTENV_CONFIG_\w+
  GIT_(?:SSH|CONFIG|EXEC|ASKPASS|PAGER|EDITOR|EXTERNAL|PROXY)\w* SSH_ASKPASS PYTHON(?:PATH|HOME|STARTUP)
  PERL5(?:OPT|LIB) RUBY(?:OPT|LIB) _?JAVA_(?:TOOL_)?OPTIONS SSL_CERT_(?:FILE|DIR) (?:HTTPS?|ALL)_PROXY
  COFRE_\w+`,
)

/** Whether a name changes what programs load or where they connect, whatever the app does with it. */
export const steersPrograms = (name: string): boolean => STEERS_PROGRAMS.test(name)
