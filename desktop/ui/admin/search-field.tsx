import { Search } from 'lucide'
import { createEffect, createSignal } from 'solid-js'
import { TextField } from '../kit/index.ts'

const TYPING_PAUSE_MS = 250

/** Searches once the typing pauses. */
export function SearchField(props: { label: string; onSearch(text: string): void }) {
  const [typed, setTyped] = createSignal('')
  createEffect(typed, (text) => {
    const timer = setTimeout(() => props.onSearch(text.trim()), TYPING_PAUSE_MS)
    return () => clearTimeout(timer)
  })
  return (
    <TextField
      class="admin-search"
      type="search"
      icon={Search}
      label={props.label}
      placeholder={props.label}
      hideLabel
      maxlength={200}
      value={typed()}
      onChange={setTyped}
    />
  )
}
