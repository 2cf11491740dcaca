import { type ChildProcess, spawn } from 'node:child_process'
import { closeSync, openSync } from 'node:fs'
import { createServer, type Socket } from 'node:net'
import { finished } from 'node:stream'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { ownedName } from './owner.ts'
import { PERL, PerlLink } from './perl-link.ts'
import { signal } from './processes.ts'
import { Queue } from './queue.ts'

const MAX_TURNS = 10

/** The three connections take the lowest free descriptors, 3 to 5, and `$^F` keeps those open across `exec`. */
const SCRIPT = String.raw`
($|, $/, $^F) = (1, "\0\0", 5);
open STDERR, '>&', STDOUT;

# Node passes on some of the descriptors that it inherited or that native code opened. No program may get one.
opendir my $listing, '/proc/self/fd' or die "descriptors: $!\n";
my @inherited = grep { $_ > 2 && $_ != fileno $listing } readdir $listing;
closedir $listing;
for (@inherited) { open my $file, '<&=', $_ or die "descriptor $_: $!\n"; close $file }

# AF_UNIX, SOCK_STREAM
sub connection { socket my $socket, 1, 1, 0; connect $socket, pack 'S Z*', 1, $ARGV[0] or die "connect: $!\n"; $socket }

sub redirect { open STDIN, '<&', $_[0]; open $_, '>&', $_[1] for *STDOUT, *STDERR }

sub start {
  my ($pipe, @program) = @_;
  my ($input, $side, $channel) = map connection(), 1 .. 3;
  # O_WRONLY | O_NONBLOCK, so as not to wait for a reader that has died; F_SETFL
  sysopen my $output, $pipe, 0x801 or die "output: $!\n";
  fcntl $output, 4, 0;
  my $pid = fork // die "fork: $!\n";
  # Both make the child's group, so that it exists before Node can signal it and before the child forks.
  setpgrp $pid, $pid;
  return $pid if $pid;
  chdir '/';
  my $companion = fork // do { print $output "fork: $!\n"; exit 1 };
  if ($companion) {
    redirect($input, $output);
    close $_ for $side, $output;
    exec { $program[0] } @program;
    print "$program[0]: $!\n";
  } else {
    redirect($side, $side);
    close $_ for $side, $output, $input, $channel;
    eval { companion() };
    print $@;
  }
  exit 127;
}

# Reaps a program. One that is already ending keeps its own status.
sub finish { kill 'KILL', $_[0]; waitpid $_[0], 0; $? }

while (<STDIN>) {
  my ($name, @words) = split /\0/;
  print eval { 'ok ' . ($name eq 'start' ? start(@words) : finish(@words)) . "\n" } // $@;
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
 * it up for longer than a short command runs. The programs end with the server. Linux only.
 */
export class ForkServer {
  readonly #queue = new Queue()
  readonly #accepted: Socket[] = []
  readonly #listener = createServer((socket) => this.#accepted.push(socket.on('error', () => {})))
  readonly #running = new Set<Forked>()
  readonly #child: ChildProcess
  readonly #link: PerlLink
  readonly #closed: Promise<void>

  /**
   * `companion` is Perl that defines a function of that name, which runs in a child of each program.
   * `folder` must be out of every program's reach, since whoever connects there takes a companion's place.
   */
  constructor(folder: string, companion: string) {
    const name = ownedName()
    // A socket's path may be only 108 bytes long.
    const shortcut = openSync(folder, 'r')
    this.#listener
      .on('error', () => {})
      .listen(`/proc/self/fd/${shortcut}/${name}`)
      .unref()
    this.#child = spawn(PERL, ['-e', companion + SCRIPT, name], {
      cwd: folder,
      env: {},
      // Ctrl-C in a terminal is for Cofre, which then ends its commands in good order.
      detached: true,
      stdio: ['pipe', 'pipe', 'ignore'],
    })
    this.#closed = new Promise((resolve) => this.#child.on('exit', resolve).on('error', resolve)).then(() => {
      this.#listener.close()
      closeSync(shortcut)
      for (const { pid, input, side } of this.#running) {
        signal(-pid, 'SIGKILL')
        for (const socket of [input, side]) socket?.destroy()
      }
    })
    if (!this.#child.stdin) throw new Error('No sandbox can be started: too many files are open.')
    const [requests, replies] = this.#child.stdio as unknown as [Socket, Socket]
    this.#link = new PerlLink(
      requests.on('error', () => {}),
      replies,
    )
    for (const handle of [this.#child, requests, replies]) handle.unref()
  }

  /** False once it has ended or a start has failed. */
  get usable(): boolean {
    return this.#listener.listening && this.#link.alive
  }

  /** The program's output and errors go to the named `pipe`. It counts as ended once it closes its input. */
  start(argv: string[], pipe: string): Promise<Forked> {
    return this.#queue.run(async () => {
      try {
        return await this.#start(argv, pipe)
      } catch (error) {
        // A connection of this program's must never be taken for the next one's.
        this.#listener.close()
        for (const socket of this.#accepted.splice(0)) socket.destroy()
        this.#closeIfDone()
        throw error
      }
    })
  }

  close(): Promise<void> {
    this.#child.ref()
    if (this.#child.pid) this.#child.kill('SIGKILL')
    return this.#closed
  }

  async #start(argv: string[], pipe: string): Promise<Forked> {
    const pid = Number(await this.#link.call([['start', pipe, ...argv].join('\0')]))
    // They were made before the reply, and Node accepts one a turn. It drops any that it has no descriptor for.
    for (let turn = 0; this.#accepted.length < 3 && turn < MAX_TURNS; turn++) await nextTurn()
    const [input, side, channel] = this.#accepted
    if (!input || !channel || !this.usable) {
      signal(pid, 'SIGKILL')
      throw new Error('The connections to a new sandbox were lost.')
    }
    this.#accepted.length = 0
    // A quick program may have ended already.
    const ended = new Promise((resolve) => finished(input, resolve)).then(() => this.#reap(started))
    const started: Forked = { pid, input, side, channel, ended }
    this.#running.add(started)
    return started
  }

  #reap(program: Forked): Promise<number | null> {
    return this.#queue.run(async () => {
      const [status] = await this.#link.call([`finish\0${program.pid}`]).catch(() => [])
      this.#running.delete(program)
      this.#closeIfDone()
      return status === undefined || Number(status) & 0x7f ? null : Number(status) >> 8
    })
  }

  #closeIfDone(): void {
    if (!this.usable && !this.#running.size) void this.close()
  }
}
