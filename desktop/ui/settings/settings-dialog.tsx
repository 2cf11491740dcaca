import { Cloud, Cpu, Plug, Shield, SlidersHorizontal } from 'lucide'
import { Show, useContext } from 'solid-js'
import { Dialog, LoadingState, Section, TabPanel, Tabs, toast } from '../kit/index.ts'
import { t } from '../lib/language.ts'
import { closeSettings, openSettings, place, type SettingsTab } from '../lib/navigation.ts'
import { McpSettings } from '../mcp/mcp-settings.tsx'
import { strings as mcpStrings } from '../mcp/strings.ts'
import { PlatformSettings } from '../platform/platform-settings.tsx'
import { SandboxSettings } from '../sandbox/sandbox-settings.tsx'
import { AppData } from '../shell/app-data.ts'
import { Boundary } from '../shell/boundary.tsx'
import { strings as shell } from '../shell/strings.ts'
import { GeneralSettings } from './general-settings.tsx'
import { ModelForm } from './model-form.tsx'
import { modelStrings } from './model-strings.ts'
import { strings } from './strings.ts'

export function SettingsDialog(props: { projectId: string | undefined }) {
  const { model } = useContext(AppData)
  return (
    <Dialog size="full" open={!!place().settings} onClose={closeSettings} title={t(shell.settings)}>
      <Tabs<SettingsTab>
        vertical
        label={t(shell.settings)}
        value={place().settings ?? 'model'}
        onChange={openSettings}
        tabs={[
          { value: 'model', label: t(modelStrings.model), icon: Cpu },
          { value: 'sandbox', label: t(strings.sandbox), icon: Shield },
          { value: 'mcp', label: t(mcpStrings.title), icon: Plug },
          { value: 'platform', label: t(strings.platform), icon: Cloud },
          { value: 'general', label: t(strings.general), icon: SlidersHorizontal },
        ]}
      >
        <TabPanel value="model">
          <Section title={t(modelStrings.model)} description={t(strings.modelHelp)}>
            <Show when={model.data() || model.error()} fallback={<LoadingState />}>
              <ModelForm onSaved={() => toast(strings.modelSaved)} />
            </Show>
          </Section>
        </TabPanel>
        <TabPanel value="sandbox">
          <Boundary>
            <SandboxSettings projectId={props.projectId} />
          </Boundary>
        </TabPanel>
        <TabPanel value="mcp">
          <Boundary>
            <McpSettings projectId={props.projectId} />
          </Boundary>
        </TabPanel>
        <TabPanel value="platform">
          <Boundary>
            <PlatformSettings />
          </Boundary>
        </TabPanel>
        <TabPanel value="general">
          <GeneralSettings />
        </TabPanel>
      </Tabs>
    </Dialog>
  )
}
