import { FileLock, FileWarning } from 'lucide'
import { For } from 'solid-js'
import type { SecretFile } from '../../../shared-schema/credentials.ts'
import { ExactText } from '../diff/exact-text.tsx'
import { Icon } from '../kit/index.ts'
import { t } from '../lib/language.ts'
import './findings.css'

const TREATMENTS = {
  sealed: { en: 'Sealed: the agent cannot open it', pt: 'Selado: o agente não consegue abri-lo' },
  'stand-in': {
    en: 'The agent gets stand-ins for its secrets',
    pt: 'O agente recebe substitutos dos segredos',
  },
  tracked: {
    en: 'Committed to git: move its secret to .env',
    pt: 'Está no git: passe o segredo para o .env',
  },
}

/** Files that hold secrets, and what keeps each from the model. */
export const SecretFiles = (props: { files: SecretFile[] }) => (
  <ul class="plain-list secret-files">
    <For each={props.files} keyed={({ path }) => path}>
      {(file) => (
        <li data-tone={file().treatment === 'tracked' ? 'warning' : 'vault'}>
          <Icon icon={file().treatment === 'tracked' ? FileWarning : FileLock} size={14} />
          <ExactText text={file().path} />
          <span class="muted">{t(TREATMENTS[file().treatment])}</span>
        </li>
      )}
    </For>
  </ul>
)
