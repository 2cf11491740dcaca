interface Locked {
  version?: string
  dev?: boolean
  devOptional?: boolean
  dependencies?: Record<string, string>
  optionalDependencies?: Record<string, string>
  peerDependencies?: Record<string, string>
}

interface Lock {
  lockfileVersion: number
  packages: Record<string, Locked>
}

/** Where Node finds `name` from the package at `path`: in the nearest `node_modules` that has it. */
function resolve(lock: Lock, path: string, name: string): string | undefined {
  const candidate = `${path && `${path}/`}node_modules/${name}`
  if (candidate in lock.packages) return candidate
  return path
    ? resolve(lock, path.slice(0, Math.max(0, path.lastIndexOf('/node_modules/'))), name)
    : undefined
}

/** The part of a `package-lock.json` that one package needs, as the lock of a project that has only it. */
export function lockFor(lock: Lock, name: string): Lock {
  const packages: Lock['packages'] = {}
  function keep(path: string, entry: Locked): void {
    packages[path] = { ...entry, dev: undefined, devOptional: undefined }
    const needs = { ...entry.dependencies, ...entry.optionalDependencies, ...entry.peerDependencies }
    for (const needed of Object.keys(needs)) {
      const found = resolve(lock, path, needed)
      if (found && !(found in packages)) keep(found, lock.packages[found]!)
    }
  }
  const version = lock.packages[`node_modules/${name}`]?.version
  if (!version) throw new Error(`package-lock.json has no ${name}.`)
  keep('', { dependencies: { [name]: version } })
  return { lockfileVersion: lock.lockfileVersion, packages }
}
