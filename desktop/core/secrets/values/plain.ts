import { anyOf } from '../../files/patterns.ts'

const SETTINGS = new Set(
  (
    'true false yes no on off enabled disabled none null auto default development dev production prod staging test testing local ' +
    'preview sandbox live trace debug info warn warning error fatal silent verbose localhost 127.0.0.1 0.0.0.0 ' +
    'http https json utf8 utf-8 utc postgres postgresql mysql sqlite redis mongodb smtp'
  ).split(' '),
)
const DEFAULT_PASSWORDS = new Set(
  'password secret token admin root user guest pass example changeme undefined string boolean required optional include same-origin'.split(
    ' ',
  ),
)
const TO_FILL_IN = /^(?:<.*>|\[.*\]|\{\{.*\}\}|\$\{?[A-Z_][A-Z0-9_]*\}?)$/
const LEFT_OUT = /^(?:(?:\w+[_-])?(?:x{3,}|\.{3}|\*{3,})|todo|tbd)$/
const INSTRUCTION = /(?:^|[^a-z])(?:your[_ -]|placeholder|(?:change|replace)[_ -]?(?:me|this))|[_ -]here$/
const PLACEHOLDER = new RegExp(anyOf(TO_FILL_IN, LEFT_OUT, INSTRUCTION), 'i')

export const isBoolean = (value: string): boolean =>
  /^(?:true|false|yes|no|on|off|enabled|disabled|[01])$/i.test(value)

/** How frameworks spell "no value". */
export const isNothing = (value: string): boolean => /^(?:null|\(null\)|nil|none|undefined)?$/i.test(value)

/** A port, a count, a duration, a boolean or one of the usual words of configuration. */
export const isSetting = (value: string): boolean =>
  SETTINGS.has(value.toLowerCase()) || /^\d{1,5}(?:\.\d{1,3})?(?:ms|[smhd]|[km]b)?$/i.test(value)

/** A value that code and docs are full of, even where someone uses it as a password. */
export const isCommonWord = (value: string): boolean =>
  SETTINGS.has(value.toLowerCase()) ||
  DEFAULT_PASSWORDS.has(value.toLowerCase()) ||
  /^https?:\/\/(?:localhost|127\.0\.0\.1)(?::\d+)?\/?$/.test(value)

export const isPlaceholder = (value: string): boolean => value.length <= 200 && PLACEHOLDER.test(value)
