/** `setns`, `unshare`, `ptrace` and `close`. The mount calls have the same numbers on every processor. */
const SYSTEM_CALLS: Partial<Record<string, string>> = {
  x64: '308, 272, 101, 3',
  arm64: '268, 97, 117, 57',
}

/**
 * Node cannot make these system calls, and Perl can. The script dies at the first error. It loads no module,
 * since it runs among a command's files.
 */
const SCRIPT = String.raw`
my ($SETNS, $UNSHARE, $PTRACE, $CLOSE) = (${SYSTEM_CALLS[process.arch]});
my ($OPEN_TREE, $MOVE_MOUNT, $MOUNT_SETATTR) = (428, 429, 442);
my ($AT_FDCWD, $NO_PATH, $ENOENT, $ENOTDIR) = (-100, '', 2, 20);
my ($host, $sandbox, $buried, @refused);

sub must { $_[0] >= 0 or die "$_[1]: $!\n"; $_[0] }
sub gone { ($! == $ENOENT || $! == $ENOTDIR) && push @refused, 'gone' }
sub mounts_of { open my $file, '<', "/proc/$_[0]/ns/mnt" or die "namespace: $!\n"; $file }
sub enter { must syscall($SETNS, fileno $_[0], 0), 'setns' }

# OPEN_TREE_CLONE | AT_RECURSIVE | AT_SYMLINK_NOFOLLOW
sub clone {
  my ($at, $path) = @_;
  my $fd = syscall $OPEN_TREE, $at, $path, 0x8101;
  $fd < 0 && gone() ? undef : must $fd, 'open_tree';
}

# MOUNT_ATTR_NOSUID | MOUNT_ATTR_NODEV, and MOUNT_ATTR_RDONLY; AT_EMPTY_PATH | AT_RECURSIVE
sub restrict {
  my $attributes = pack 'Q4', $_[1] eq 'write' ? 6 : 7;
  must syscall($MOUNT_SETATTR, $_[0], $NO_PATH, 0x9000, $attributes, 32), 'mount_setattr';
}

# MOVE_MOUNT_F_EMPTY_PATH
sub attach {
  my ($tree, $at, $path) = @_;
  syscall($MOVE_MOUNT, $tree, $NO_PATH, $at, $path, 4) >= 0 or gone() or die "move_mount: $!\n";
  syscall $CLOSE, $tree if $tree != $buried;
}

my %requests = (
  enter => sub {
    $sandbox = mounts_of $_[0];
    # NS_GET_USERNS gives the sandbox's user namespace, in which its owner may mount.
    must syscall($SETNS, 0 + must(ioctl($sandbox, 0xb701, 0) // -1, 'ioctl'), 0), 'setns';
    # CLONE_NEWNS: a copy of the host's mounts, from which stand-ins can be bound.
    must syscall($UNSHARE, 0x20000), 'unshare';
    $host = mounts_of 'self';
    enter $sandbox;
    # Pins go in a second copy of the sandbox's mounts, buried under an empty folder.
    my $spot = '/dev/.pins';
    mkdir $spot or die "mkdir: $!\n";
    my $lid = clone $AT_FDCWD, $spot;
    restrict $lid, 'read';
    attach $_, $AT_FDCWD, $spot for $buried = clone($AT_FDCWD, '/'), $lid;
  },
  pin => sub {
    my $path = substr $_[0], 1;
    attach clone($buried, $path) // return, $buried, $path;
  },
  mount => sub {
    my ($path, $as, $source) = @_;
    enter $host if $source;
    my $tree = clone $AT_FDCWD, $source || $path;
    if ($source) { $tree or die "a stand-in is missing\n"; enter $sandbox }
    $tree or return;
    restrict $tree, $as;
    attach $tree, $AT_FDCWD, $path;
  },
  # PTRACE_SEIZE with PTRACE_O_EXITKILL, so that no thread outlives this script frozen; PTRACE_INTERRUPT
  freeze => sub {
    my $thread = 0 + $_[0];
    return push @refused, $thread if syscall($PTRACE, 0x4206, $thread, 0, 0x100000) < 0;
    syscall $PTRACE, 0x4207, $thread, 0, 0;
  },
  # __WALL; PTRACE_DETACH, passing on any signal that the thread was stopped with
  thaw => sub {
    while ((my $thread = waitpid -1, 0x40000000) > 0) {
      my $status = $ {^CHILD_ERROR_NATIVE};
      syscall $PTRACE, 17, $thread, 0, $status >> 16 ? 0 : $status >> 8;
    }
  },
  done => sub { print join(' ', 'ok', splice @refused), "\n" },
);

sub companion {
  while (<STDIN>) {
    my ($name, @words) = split /\0/;
    $requests{$name}->(@words);
  }
}
`

/** For the fork server; undefined on a processor whose system calls it does not know. */
export const helperScript = SYSTEM_CALLS[process.arch] && SCRIPT
