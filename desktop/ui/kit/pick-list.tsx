import { Listbox } from '@kobalte/core/listbox'
import type { JSX } from '@solidjs/web'
import './pick-list.css'

interface PickListProps {
  label: string
  options: string[]
  onPick(option: string): void
  children: (option: string) => JSX.Element
}

/** What a text field of the same form could hold, in a list that stays in sight. */
export function PickList(props: PickListProps) {
  return (
    <Listbox
      aria-label={props.label}
      class="pick-list plain-list"
      options={props.options}
      value={[]}
      shouldSelectOnPressUp
      onChange={([option]) => option && props.onPick(option)}
      // A pick moves the focus to the field, where the same Enter would submit the form.
      onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
      renderItem={(item) => (
        // Taking the focus scrolls a long list, which would move another option under the pointer.
        <Listbox.Item item={item} class="popup-item" onMouseDown={(event) => event.preventDefault()}>
          {props.children(item.rawValue)}
        </Listbox.Item>
      )}
    />
  )
}

/** For that field's keys: Down goes to the list, and Enter takes `completion`, if any, before it submits. */
export function leadToList(
  event: KeyboardEvent,
  completion: string | undefined,
  pick: PickListProps['onPick'],
) {
  if (event.isComposing) return
  if (event.key === 'ArrowDown') {
    event.preventDefault()
    ;(event.target as HTMLInputElement).form?.querySelector<HTMLElement>('.pick-list [role=option]')?.focus()
  } else if (event.key === 'Enter' && completion) {
    event.preventDefault()
    pick(completion)
  }
}
