import { anyOf } from '../../files/patterns.ts'

/** How key files start. Each is a multiple of three bytes long, so its base64 does not depend on what follows. */
const KEY_FILE_STARTS = [
  ...['PRIVATE KE', 'RSA PRIVAT', 'EC PRIVATE', 'OPENSSH PR'].map((label) => `-----BEGIN ${label}`),
  '{\n  "type": "service_',
]

/**
 * Keys that say what they are. A body takes only its own alphabet, so a match never spans shell syntax.
 * `issuers.test.ts` holds this table against secretlint's recommended rules, whose engine is asynchronous
 * and makes one pass over the text for each rule, so it cannot serve a stream.
 */
export const KEY_SHAPES: [name: string, prefixes: string[], body: string][] = [
  ['STRIPE_SECRET_KEY', ['sk_live_', 'sk_test_', 'rk_live_', 'rk_test_'], '[A-Za-z0-9]{16,256}'],
  ['STRIPE_SECRET_KEY', ['rkcs_live_', 'rkcs_test_'], '[A-Za-z0-9]{16,256}'],
  ['STRIPE_SECRET_KEY', ['sk_org'], '(?:_live|_test)?_?[A-Za-z0-9]{16,256}'],
  ['STRIPE_WEBHOOK_SECRET', ['whsec_'], '[A-Za-z0-9]{24,256}'],
  ['ANTHROPIC_API_KEY', ['sk-ant-'], '[\\w-]{24,256}'],
  ['OPENROUTER_API_KEY', ['sk-or-'], '[\\w-]{24,256}'],
  ['OPENAI_API_KEY', ['sk-proj-', 'sk-svcacct-', 'sk-admin-'], '[\\w-]{24,256}'],
  ['OPENAI_API_KEY', ['sk-'], '[A-Za-z0-9]{32,256}'],
  ['GROQ_API_KEY', ['gsk_'], '[A-Za-z0-9]{48,256}'],
  ['GITHUB_TOKEN', ['ghp_', 'gho_', 'ghu_', 'ghs_', 'ghr_'], '[A-Za-z0-9]{30,256}'],
  ['GITHUB_TOKEN', ['github_pat_'], '\\w{40,256}'],
  ['GITLAB_TOKEN', ['glpat-'], '[\\w-]{20,256}'],
  ['AWS_ACCESS_KEY_ID', ['AKIA', 'ASIA'], '[A-Z0-9]{16}(?![A-Za-z0-9])'],
  ['SLACK_TOKEN', ['xoxb-', 'xoxp-', 'xoxa-', 'xoxs-', 'xoxo-', 'xoxr-', 'xapp-'], '\\d[A-Za-z0-9-]{20,256}'],
  ['SLACK_WEBHOOK', ['hooks.slack.com/services/'], 'T[A-Z0-9]{4,40}/B[A-Z0-9]{4,40}/[A-Za-z0-9]{16,40}'],
  ['GOOGLE_API_KEY', ['AIza'], '[\\w-]{35}'],
  ['GOOGLE_CLIENT_SECRET', ['GOCSPX-'], '[\\w-]{24,256}'],
  ['NPM_TOKEN', ['npm_'], '[A-Za-z0-9]{36}'],
  ['SENDGRID_API_KEY', ['SG.'], '[\\w-]{22}\\.[\\w-]{43}'],
  ['SUPABASE_SECRET_KEY', ['sb_secret_'], '[\\w-]{24,256}'],
  ['HF_TOKEN', ['hf_'], '[A-Za-z0-9]{34,256}'],
  ['LINEAR_API_KEY', ['lin_api_'], '[A-Za-z0-9]{32,256}'],
  ['NOTION_TOKEN', ['ntn_'], '\\d{11}[A-Za-z0-9]{35}'],
  ['SHOPIFY_TOKEN', ['shpat_', 'shpca_', 'shppa_', 'shpss_'], '[A-Za-z0-9]{32,64}'],
  ['GRAFANA_TOKEN', ['glc_'], '[A-Za-z0-9+/]{32,400}={0,2}'],
  ['GRAFANA_TOKEN', ['glsa_'], '[A-Za-z0-9]{32}_[A-Fa-f0-9]{8}'],
  ['ONEPASSWORD_TOKEN', ['ops_'], 'ey[A-Za-z0-9+/]{100,1400}={0,2}'],
  ['VAULT_TOKEN', ['hvs.', 'hvb.', 'hvr.'], '[\\w-]{90,300}'],
  ['VERCEL_TOKEN', ['vcp_', 'vci_', 'vca_', 'vcr_', 'vck_'], '[A-Za-z0-9]{20,60}'],
  ['DATABRICKS_TOKEN', ['dapi'], '[A-Fa-f0-9]{32}(?:-\\d)?'],
  ['DOCKER_TOKEN', ['dckr_pat_'], '[\\w-]{27}'],
  ['FIGMA_TOKEN', ['figd_'], '[\\w-]{40,200}'],
  ['PRIVATE_KEY', KEY_FILE_STARTS.map(btoa), '[A-Za-z0-9+/]{80,8000}={0,2}'],
]

export const KEY_PREFIXES = KEY_SHAPES.flatMap(([, prefixes]) => prefixes)

/** A pattern for any of these prefixes, in which the dot is the only sign that needs an escape. */
export const anyPrefix = (prefixes: string[]): string => anyOf(...prefixes).replaceAll('.', '\\.')

/** Prefixes that are longer than a shape's, or that name an encoding or a kind of value with no fixed shape. */
const OTHER_PREFIXES = [
  /(?:sk_org|[a-z]{2,4})_(?:test|live)_|sk_org_|sk-(?:ant-[a-z]+\d\d-|or-v1-)|\$2[aby]\$\d\d\$/,
  /(?:re|sbp|sb_publishable|price|prod|acct)_|AC(?=[0-9a-f]{32}$)|key-(?=[0-9a-f]{32}$)/,
  /base64:|hex:|0x(?=[0-9a-fA-F]+$)|django-insecure-|Bearer |Basic /,
]
/** The start of an encoded key file names no issuer, and an encoded certificate shares it. */
const ISSUERS = KEY_SHAPES.flatMap(([name, prefixes]) => (name === 'PRIVATE_KEY' ? [] : prefixes))
// A prefix with no separator, such as `ASIA`, may as well be the start of a password.
const ISSUER_PREFIX = new RegExp(
  `^(?:${anyOf(...OTHER_PREFIXES)}|${anyPrefix(ISSUERS)}(?:(?<=[_.-])|(?=.{16})))`,
)

/** What stands before a key's random part: `sk_test_`, `sk-ant-api03-`, `base64:`, `0x`. */
export const issuerPrefix = (value: string): string => ISSUER_PREFIX.exec(value)?.[0] ?? ''
