import { app } from 'electron'
import type { Localized } from '../../shared-schema/text.ts'
import type { Host } from '../core/base/host.ts'

export function inUsersLanguage(host: Host, text: Localized): string {
  const { language } = host.settings.read()
  return (language === 'system' ? app.getLocale() : language).startsWith('pt') ? text.pt : text.en
}
