import { spawn } from 'node:child_process'
import { on, once } from 'node:events'
import { closeSync, openSync } from 'node:fs'
import { createServer, type Socket } from 'node:net'
import { ownedName } from './owner.ts'
import { PERL, PerlLink } from './perl-link.ts'
import { higherDescriptors } from './processes.ts'
import { Queue } from './queue.ts'

/** The three connections take the lowest free descriptors, 3 to 5, and `$^F` keeps those open across `exec`. */
const SCRIPT = String.raw`
($|, $/, $^F) = (1, "\0\0", 5);
open STDERR, '>&', STDOUT;

# AF_UNIX, SOCK_STREAM
sub connection { socket my $socket, 1, 1, 0; connect $socket, pack 'S Z*', 1, $ARGV[0] or die "connect: $!\n"; $socket }

sub start {
  my ($pipe, @program) = @_;
  my ($input, $side, $channel) = map connection(), 1 .. 3;
  open my $output, '>', $pipe or die "output: $!\n";
  my $pid = fork // die "fork: $!\n";
  return $pid if $pid;
  setpgrp;
  chdir '/';
  my $isProgram = fork // exit 1;
  open STDIN, '<&', $isProgram ? $input : $side;
  open $_, '>&', $isProgram ? $output : $side for *STDOUT, *STDERR;
  close $_ for $side, $output, $isProgram ? () : ($input, $channel);
  $isProgram ? exec { $program[0] } @program : companion();
  exit 127;
}

# A program that is already ending keeps its own status.
sub finish { kill 'KILL', $_[0]; waitpid $_[0], 0; $? }

while (<STDIN>) {
  my ($name, @words) = split /\0/;
  print 'ok ', $name eq 'start' ? start(@words) : finish(@words), "\n";
}
`

export interface Forked {
  pid: number
  /** Leads to the program's input, and to its descriptor 3. */
  input: Socket
  /** Leads to the companion. */
  side?: Socket
  /** Leads to the program's descriptor 5. */
  channel: Socket
  /** Settles with the exit code, or with null after a signal. */
  ended: Promise<number | null>
}

/**
 * Starts programs, with an empty environment, from a small Perl process. Node can only fork itself, which holds
 * it up for longer than a short command runs. Linux only.
 */
export class ForkServer {
  readonly #queue = new Queue()
  readonly #link: PerlLink
  readonly #connections: AsyncIterator<unknown[]>
  /** Settles once the server has ended. */
  readonly close: () => Promise<void>

  /**
   * `companion` is Perl that defines a function of that name, which runs in a child of each program.
   * `folder` must be out of every program's reach, since whoever connects there takes a companion's place.
   */
  constructor(folder: string, companion: string) {
    // A socket's path may be only 108 bytes long.
    const shortcut = openSync(folder, 'r')
    const name = ownedName()
    const server = createServer((socket) => socket.on('error', () => {}))
    this.#connections = on(server, 'connection')
    server.listen(`/proc/self/fd/${shortcut}/${name}`).unref()
    const child = spawn(PERL, ['-e', companion + SCRIPT, name], {
      cwd: folder,
      env: {},
      // Ctrl-C in a terminal is for Cofre, which then ends its commands in good order.
      detached: true,
      stdio: ['pipe', 'pipe', 'ignore', 'ignore', 'ignore', 'ignore', ...higherDescriptors()],
    })
    const [requests, replies] = child.stdio as unknown as [Socket, Socket]
    this.#link = new PerlLink(
      requests.on('error', () => {}),
      replies,
    )
    const closed = once(child, 'close')
      .catch(() => {})
      .then(() => {
        server.close()
        closeSync(shortcut)
      })
    for (const handle of [child, requests, replies]) handle.unref()
    this.close = () => {
      for (const handle of [child, replies]) handle.ref()
      child.kill('SIGKILL')
      return closed
    }
  }

  get alive(): boolean {
    return this.#link.alive
  }

  /** The program's output and errors go to the named `pipe`. It is ended if it closes its input. */
  start(argv: string[], pipe: string): Promise<Forked> {
    return this.#queue.run(async () => {
      const pid = Number(await this.#link.call([['start', pipe, ...argv].join('\0')]))
      const next = async () => (await this.#connections.next()).value[0] as Socket
      const [input, side, channel] = [await next(), await next(), await next()]
      const ended = new Promise((resolve) => input.on('close', resolve)).then(() => this.#exitCodeOf(pid))
      return { pid, input, side, channel, ended }
    })
  }

  async #exitCodeOf(pid: number): Promise<number | null> {
    const [status] = await this.#queue.run(() => this.#link.call([`finish\0${pid}`])).catch(() => [])
    return status === undefined || Number(status) & 0x7f ? null : Number(status) >> 8
  }
}
