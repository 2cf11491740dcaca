import type { SandboxStatus } from '../../../../shared-schema/sandbox.ts'
import type { Localized } from '../../../../shared-schema/text.ts'
import { allowNamespaces, restrictsNamespaces } from '../../base/apparmor.ts'
import { installCommand } from '../../base/install-command.ts'

/** Gives a system file's trimmed text, or nothing if there is no such file. */
type ReadFile = (path: string) => string

export const GAPS = {
  abstractSockets: {
    en: "While the network is on, commands can reach this machine's abstract sockets, such as the X server's. Shutting them out needs Linux 6.12 with Landlock, and Perl.",
    pt: 'Com a rede ligada, os comandos alcançam os sockets abstratos desta máquina, como o do servidor X. Bloqueá-los exige Linux 6.12 com Landlock, e Perl.',
  },
  namespaces: {
    en: 'A command that makes a user namespace of its own could delete a sealed file, though not read it. Preventing that needs bubblewrap 0.8.',
    pt: 'Um comando que crie seu próprio namespace de usuário poderia apagar um arquivo selado, mas não lê-lo. Impedir isso exige o bubblewrap 0.8.',
  },
  liveCovers: {
    en: 'Saving a key, or a new secret file, ends the commands that are running. Pausing them instead needs Linux 5.12 on x64 or arm64, Perl and bubblewrap 0.8.',
    pt: 'Salvar uma chave, ou um novo arquivo secreto, encerra os comandos em execução. Apenas pausá-los exige Linux 5.12 em x64 ou arm64, Perl e bubblewrap 0.8.',
  },
  macos: {
    en: 'The macOS sandbox has not been tested on a Mac.',
    pt: 'A sandbox do macOS não foi testada em um Mac.',
  },
} satisfies Record<string, Localized>

export const UNSUPPORTED: SandboxStatus = {
  backend: 'none',
  ready: false,
  problem: {
    en: 'This system has none. Cofre needs Linux or macOS.',
    pt: 'Este sistema não tem uma. O Cofre precisa de Linux ou macOS.',
  },
}

const blocked = (problem: Localized, fix?: string): SandboxStatus => ({
  backend: 'bubblewrap',
  ready: false,
  problem,
  fix,
})

export function notInstalled(read: ReadFile): SandboxStatus {
  return blocked(
    { en: 'bubblewrap is not installed. Install it:', pt: 'O bubblewrap não está instalado. Instale-o:' },
    installCommand('bubblewrap', read('/etc/os-release')),
  )
}

/** Why bubblewrap is installed and yet fails, and the narrowest way to mend that. */
export function diagnose(program: string, said: string, kernel: string, read: ReadFile): SandboxStatus {
  if (kernel.endsWith('-Microsoft')) {
    return blocked(
      { en: 'WSL1 has no namespaces. Move to WSL2:', pt: 'O WSL1 não tem namespaces. Mude para o WSL2:' },
      'wsl --set-version <distribution> 2',
    )
  }
  if (restrictsNamespaces(read)) {
    return blocked(
      {
        en: 'AppArmor restricts user namespaces here, as on Ubuntu since 23.10. Allow them for bubblewrap:',
        pt: 'O AppArmor restringe namespaces de usuário aqui, como no Ubuntu desde o 23.10. Libere-os para o bubblewrap:',
      },
      allowNamespaces('cofre-bwrap', program),
    )
  }
  for (const setting of ['kernel.unprivileged_userns_clone=1', 'user.max_user_namespaces=15000']) {
    if (read(`/proc/sys/${setting.replace('.', '/').replace(/=.*/, '')}`) !== '0') continue
    return blocked(
      {
        en: 'User namespaces are switched off. Switch them on:',
        pt: 'Os namespaces de usuário estão desligados. Ligue-os:',
      },
      `echo ${setting} | sudo tee /etc/sysctl.d/60-userns.conf\nsudo sysctl --system`,
    )
  }
  return blocked({
    en: `bubblewrap cannot start (${said}). A container must allow user namespaces and mounting /proc.`,
    pt: `O bubblewrap não consegue iniciar (${said}). Um contêiner precisa permitir namespaces de usuário e montar /proc.`,
  })
}
