import { quote } from './quote.ts'

/** Whether AppArmor keeps user namespaces from programs with no profile, as on Ubuntu since 23.10. */
export const restrictsNamespaces = (read: (path: string) => string): boolean =>
  read('/proc/sys/kernel/apparmor_restrict_unprivileged_userns').trim() === '1'

/** The shell lines that give one program a profile which allows them. */
export function allowNamespaces(name: string, program: string): string {
  const path = /^[\w/.@+-]+$/.test(program) ? program : JSON.stringify(program)
  const profile = `abi <abi/4.0>, profile ${name} ${path} flags=(unconfined) { userns, }`
  const file = `/etc/apparmor.d/${name}`
  return `echo ${quote(profile)} | sudo tee ${file}\nsudo apparmor_parser -r ${file}`
}
