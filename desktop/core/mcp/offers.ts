// A project's `.mcp.json`. Anyone who can change the project can write it, so it only makes offers.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod'
import { type McpOffer, McpServer, McpToken } from '../../../shared-schema/mcp.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import { digest } from '../base/digest.ts'
import { CofreError, describeIssues, textOf } from '../base/errors.ts'
import { readText } from '../files/text-file.ts'
import { holdsSecret } from '../secrets/values/holds-secret.ts'
import { checkServer } from './checks.ts'
import { targetOf } from './names.ts'
import type { McpParts } from './parts.ts'
import type { McpServers } from './servers.ts'

const FILE = '.mcp.json'
const MAX_OFFERS = 100

const Texts = z.record(z.string(), z.coerce.string()).default({})
const Entry = z.object({
  type: z.enum(['stdio', 'http', 'streamable-http'], 'must be stdio or http').optional(),
  command: z.string().optional(),
  args: z.array(z.coerce.string()).default([]),
  env: Texts,
  url: z.string().optional(),
  headers: Texts,
})
const McpFile = z.object({ mcpServers: z.record(z.string(), z.unknown()).default({}) })

interface Draft {
  server: unknown
  token?: string
  notes: Localized[]
}

function stdioDraft(
  { secrets }: McpParts,
  name: string,
  { command, args, env }: z.infer<typeof Entry>,
): Draft {
  const secret = Object.keys(env).filter((key) => holdsSecret(secrets.scrubber, key, env[key]!))
  const kept = Object.fromEntries(Object.entries(env).filter(([key]) => !secret.includes(key)))
  const notes = secret.map((key) => ({
    en: `${key} is a secret, so it is left out. Put it in .env, and lend it.`,
    pt: `${key} é um segredo, então fica de fora. Ponha-o no .env e empreste-o.`,
  }))
  return { server: { name, command: [command, ...args], env: kept }, notes }
}

/** `${NAME}` is never filled in here: the file could send any value of `.env` to any host. */
function remoteDraft(name: string, { url, headers }: z.infer<typeof Entry>): Draft {
  const [header, value = ''] = Object.entries(headers).find(([key]) => /auth|key|token/i.test(key)) ?? []
  const isBearer = /^authorization$/i.test(header ?? '') && /^bearer /i.test(value)
  const token = value.includes('${') ? undefined : McpToken.safeParse(isBearer ? value.slice(7) : value).data
  const notes = Object.keys(headers)
    .filter((key) => key !== header || !token)
    .map((key) =>
      key === header
        ? { en: 'You will need to enter its token.', pt: 'Você precisará informar o token.' }
        : { en: `The header ${key} is left out.`, pt: `O cabeçalho ${key} fica de fora.` },
    )
  return { server: { name, url, header: isBearer ? undefined : header }, token, notes }
}

function parse<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value)
  if (parsed.success) return parsed.data
  const issues = describeIssues(parsed.error)
  throw new CofreError({
    en: `Cofre cannot use these settings: ${issues}`,
    pt: `O Cofre não pode usar estas configurações: ${issues}`,
  })
}

async function readEntries({ place, permissions }: McpParts): Promise<[string, unknown][]> {
  if (!existsSync(join(place.root, FILE))) return []
  const { text } = readText(await permissions.reach(FILE, 'forced'))
  const { default: stripComments } = await import('strip-json-comments')
  try {
    const json = JSON.parse(stripComments(text.replace(/^\uFEFF/, ''), { trailingCommas: true }))
    return Object.entries(McpFile.parse(json).mcpServers).slice(0, MAX_OFFERS)
  } catch {
    // The parser's own message quotes the file, which may hold a token.
    throw new CofreError({
      en: `${FILE} is not JSON with an "mcpServers" object.`,
      pt: `${FILE} não é um JSON com um objeto "mcpServers".`,
    })
  }
}

async function readOffer(parts: McpParts, name: string, given: unknown) {
  const { scrubber } = parts.secrets
  const offer: McpOffer = { id: digest(JSON.stringify([name, given]), 32), name, target: '', notes: [] }
  try {
    const entry = parse(Entry, given)
    const draft = entry.url ? remoteDraft(name, entry) : stdioDraft(parts, name, entry)
    const server = parse<McpServer>(entry.url ? McpServer.options[1] : McpServer.options[0], draft.server)
    await checkServer(parts, server)
    const variables = Object.entries('env' in server ? server.env : {}).map(
      ([key, value]) => `${key}=${value} `,
    )
    const target = scrubber.scrub(variables.join('') + targetOf(server))
    return { offer: { ...offer, target, notes: draft.notes }, server, token: draft.token }
  } catch (error) {
    return { offer: { ...offer, problem: textOf(error) } }
  }
}

async function readOffers(parts: McpParts, servers: McpServers) {
  await parts.secrets.refresh()
  const fresh = (await readEntries(parts)).filter(
    ([name]) => !servers.all.some((added) => added.name === name),
  )
  return Promise.all(fresh.map(([name, given]) => readOffer(parts, name, given)))
}

export const listOffers = async (parts: McpParts, servers: McpServers): Promise<McpOffer[]> =>
  (await readOffers(parts, servers)).map(({ offer }) => offer)

/** Adds a server exactly as the user saw it. */
export async function importOffer(parts: McpParts, servers: McpServers, id: string): Promise<void> {
  const found = (await readOffers(parts, servers)).find(({ offer }) => offer.id === id)
  if (found?.server) return servers.add(found.server, found.token)
  const changed = { en: `${FILE} has changed. Look at it again.`, pt: `${FILE} mudou. Confira-o de novo.` }
  throw new CofreError(found?.offer.problem ?? changed, { kind: 'conflict' })
}
