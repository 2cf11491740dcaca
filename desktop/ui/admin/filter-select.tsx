import type { Localized } from '../../../shared-schema/text.ts'
import { Select } from '../kit/index.ts'
import { t } from '../lib/language.ts'

interface FilterProps<Value extends string> {
  label: Localized
  /** What the choice of no filter is called. */
  any: Localized
  options: Record<Value, Localized>
  value: Value | undefined
  onChange(value: Value | undefined): void
}

export function FilterSelect<Value extends string>(props: FilterProps<Value>) {
  const options = () =>
    Object.entries<Localized>({ any: props.any, ...props.options }).map(([value, label]) => ({
      value,
      label: t(label),
    }))
  return (
    <Select
      label={t(props.label)}
      hideLabel
      options={options()}
      value={props.value ?? 'any'}
      onChange={(value) => props.onChange(value === 'any' ? undefined : (value as Value))}
    />
  )
}
