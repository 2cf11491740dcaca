const INSTALLERS: [RegExp, string][] = [
  [/fedora|rhel|centos/, 'dnf install'],
  [/arch/, 'pacman -S'],
  [/suse/, 'zypper install'],
  [/alpine/, 'apk add'],
]

/** How to install a package on the Linux that `osRelease` describes. */
export function installCommand(name: string, osRelease: string): string {
  const family = osRelease.match(/^ID(_LIKE)?=.*/gm)?.join() ?? ''
  return `sudo ${INSTALLERS.find(([pattern]) => pattern.test(family))?.[1] ?? 'apt install'} ${name}`
}
