# The `git` that commands find first. It is a convenience and no guard: the mounts hold without it.
# shim.ts puts the variables and `describe_repository` above this text. It must run on macOS's bash 3.2.

all=("$@") options=() given_path=$PATH
PATH=$system_path:$PATH
[[ $GIT_EXEC_PATH == "$here" ]] && unset GIT_EXEC_PATH
export GIT_CONFIG_GLOBAL=${GIT_CONFIG_GLOBAL:-$global_config}

plain() { PATH=$given_path exec "$git" "${all[@]}"; }
refuse() { echo "fatal: Cofre: $*" >&2; exit 128; }
ask_git() { "$git" "${options[@]}" "$@" 2>/dev/null; }

# The shim's own calls, on the index that GIT_INDEX_FILE names.
own() {
  "$git" -C "$top" --git-dir="$gitdir" --work-tree="$top" --literal-pathspecs \
    -c core.splitIndex=false -c core.fsmonitor=false -c core.hooksPath=/dev/null "$@"
}

# Sets `found` to the paths that `ls-files -t` gives a tag, less those that it also lists as changed.
find_tagged() {
  local tag=$1 line
  shift
  found=()
  while IFS= read -r -d '' line; do
    [[ $line == "$tag "* ]] && found+=("${line:2}")
    [[ $line == 'C '* && $found && ${found[${#found[@]} - 1]} == "${line:2}" ]] && unset "found[${#found[@]} - 1]"
  done < <(own ls-files -z -t "$@")
  return 0
}

has() {
  local word
  for word in "${words[@]}"; do [[ $word =~ ^($1)$ ]] && return; done
  return 1
}

# A covered file differs from what the index records. A skip-worktree mark keeps it from showing as a
# change, and is only ever put in a copy of the index.
use_private_index() {
  for _ in 1 2 3; do
    marked=() held=()
    cp -p "$gitdir/index" "$temp/base" && cp -p "$temp/base" "$temp/index" || exit 128
    export GIT_INDEX_FILE=$temp/index COFRE_GIT_INDEX=$temp/index
    [[ $hidden ]] && find_tagged H -- "${hidden[@]}" && marked=("${found[@]}")
    [[ $marked ]] && { own update-index --skip-worktree -- "${marked[@]}" || exit 128; }
    [[ $read_only ]] && find_tagged H -cm -- "${read_only[@]}" && held=("${found[@]}")
    # A checkout that cannot replace a file goes on, and exits with 0. It refuses before it starts for
    # a marked file whose recorded times do not match, so those of read-only files are cleared.
    if [[ $held ]]; then
      own ls-files -z -s -- "${held[@]}" | own update-index -z --index-info
      own update-index --skip-worktree -- "${held[@]}" || exit 128
    fi
    [[ $marked$held ]] || { unset GIT_INDEX_FILE COFRE_GIT_INDEX; return; }
    cp "$temp/index" "$temp/marked"
    cmp -s "$gitdir/index" "$temp/base" && break
  done
  # Where git could not lock the real index, it must not lock the copy either.
  if [[ ! -w $gitdir ]]; then unlockable='The repository is read-only for this command.'
  elif [[ -e $gitdir/index.lock ]]; then unlockable="Another program holds $gitdir/index.lock. Leave it, and try again."
  fi
  [[ $unlockable ]] && : > "$temp/index.lock"
}

# Prints, for `update-index --index-info`, what the call did to the entries of the private index.
index_changes() {
  GIT_INDEX_FILE=$temp/base own -c core.quotePath=true ls-files -s | LC_ALL=C sort > "$temp/before"
  own -c core.quotePath=true ls-files -s | LC_ALL=C sort > "$temp/after"
  LC_ALL=C comm -23 "$temp/before" "$temp/after" | sed 's/^[0-7]*/0/'
  LC_ALL=C comm -13 "$temp/before" "$temp/after"
}

take_index_lock() {
  for ((tries = 0; tries < 100; tries++)); do
    (set -C; : > "$gitdir/index.lock") 2>/dev/null && return
    sleep 0.05
  done
  return 1
}

unmark() {
  found=()
  [[ $1 ]] && find_tagged S -- "$@"
  [[ ! $found ]] || own update-index --no-skip-worktree -- "${found[@]}"
}

# Gives the user the private index, unmarked. What they staged in the meantime stays staged.
publish_index() {
  cmp -s "$temp/index" "$temp/marked" && return
  rm -f "$temp/index.lock"
  unmark "${held[@]}" || return
  [[ $found ]] && own add --refresh -- "${found[@]}" 2>/dev/null
  unmark "${marked[@]}" || return
  take_index_lock || return
  local result=$temp/index
  if ! cmp -s "$gitdir/index" "$temp/base"; then
    result=$temp/merged
    cp -p "$gitdir/index" "$result" && index_changes | GIT_INDEX_FILE=$result own update-index --index-info || result=
  fi
  cp -p "$result" "$gitdir/index.lock" && mv -f "$gitdir/index.lock" "$gitdir/index" && return
  rm -f "$gitdir/index.lock"
  return 1
}

# Git saves settings by replacing their file, which is a mount. So the call gets a folder of links
# to the repository's, with a copy of the settings that it can replace.
use_private_settings() {
  local entry links=()
  for entry in "$common"/*; do [[ $entry == "$common"/config* ]] || links+=("$entry"); done
  mkdir "$temp/common" && ln -s "${links[@]}" "$temp/common" && cp "$settings" "$temp/common/config" || exit 128
  export GIT_COMMON_DIR=$temp/common
}

# Hands the changed settings to Cofre, which judges them again before it saves any.
publish_settings() {
  unset GIT_COMMON_DIR
  # Renaming the current branch replaces the link to HEAD.
  if [[ ! -L $temp/common/HEAD ]]; then
    "$git" --git-dir="$common" symbolic-ref HEAD "$(sed 's/^ref: //' "$temp/common/HEAD")"
  fi
  cmp -s "$settings" "$temp/common/config" && return
  if [[ $name == config ]]; then
    local key
    key=$(diff <("$git" config -f "$settings" -l) <("$git" config -f "$temp/common/config" -l) |
      sed -n 's/^[<>] //p' | grep -Ev "$allowed_settings" | sed 's/=.*//;q')
    [[ $key ]] && refuse "$key was not saved: it could start a program or redirect a push. $by_hand"
  fi
  cat "$temp/common/config" > "$settings"
}

writes_settings() {
  [[ $settings && ! $GIT_COMMON_DIR ]] || return
  case $name in
    config) ! has '--get.*|-l|--list|get|list' ;;
    branch) [[ $words ]] && ! has '--show-current|--list' ;;
    submodule--helper) has 'init|--init|add' ;;
    push) has '-[a-z]*u[a-z]*|--set-upstream' ;;
    # A new branch may get an upstream. Included files, which may hold filters, are not found from the copy.
    checkout | switch)
      ! has -- && ! grep -qi '^\[include' "$settings" &&
        { has '-[a-z]*[BCt].*|--track.*|--force-create' || ! ask_git rev-parse -q --verify "$operand^{commit}" > /dev/null; }
      ;;
    *) return 1 ;;
  esac
}

# Refuses, before anything is changed, what would stop halfway or leave nothing.
check_worktree() {
  local word path= skip=
  for word in "${words[@]:1}"; do
    if [[ $skip ]]; then skip=
    elif [[ $word =~ ^(-[a-z]*[bB]|--reason)$ ]]; then skip=1
    elif [[ $word != -* ]]; then path=$word; break; fi
  done
  [[ $path ]] || return
  if [[ $operand == add ]]; then
    local folder=$path
    [[ $path == /* ]] || folder=$(ask_git rev-parse --show-toplevel)/$(ask_git rev-parse --show-prefix)$path
    until [[ -d $folder ]]; do folder=$(dirname "$folder"); done
    folder=$(cd "$folder" && pwd -P)
    [[ -w $folder && ($folder/ == "$project"/* || $path == /tmp/*) ]] ||
      refuse "$path is outside the project, where a command cannot leave anything. Use a folder inside it. $by_hand"
  elif [[ $operand == remove && ! -w $(ask_git -C "$path" rev-parse --absolute-git-dir)/commondir ]]; then
    refuse "$path was not removed: a worktree's settings are read-only in the sandbox. $by_hand"
  fi
}

# Git has no rule for a file that was covered after the command began, and would take its stand-in.
# Covers are the mounts whose source is named by a digest.
check_late_covers() {
  local source path known
  printf -v known '\n%s' "${hidden[@]}" ''
  while read -r _ _ _ source path _; do
    [[ $source =~ /[0-9a-f]{32}-[0-9]+$ ]] || continue
    printf -v path %b "${path//\\/\\0}"
    [[ $path == "$top"/* && $path != */.git/* && $known != *$'\n'"${path#"$top"/}"$'\n'* ]] || continue
    "$git" -C "${path%/*}" check-ignore -q -- "$path" 2> /dev/null
    [[ $? == 1 && $("$git" -C "${path%/*}" rev-parse --show-toplevel) == "$top" ]] &&
      refuse "$path was covered after this command began, so nothing was done. Run git again in a new command."
  done < /proc/self/mountinfo
}

while [[ $1 == -* ]]; do
  case $1 in
    -h | -v | --help | --version | --exec-path | --list-cmds=*) plain ;;
    -C | -c | --git-dir | --work-tree | --namespace | --config-env | --attr-source) options+=("$1"); shift ;;
  esac
  options+=("$1")
  shift
done
name=$1 words=("${@:2}")
for operand in "${words[@]}" ''; do [[ $operand == -?* ]] || break; done
gitdir=
[[ $name =~ ^(|init|clone)$ ]] || gitdir=$(ask_git rev-parse --absolute-git-dir)

# A hook or a script that git started may turn to another repository, which has its own index and settings.
if [[ $gitdir != "$COFRE_GIT_DIR" ]]; then
  [[ $GIT_INDEX_FILE == */cofre-git.*/* ]] && unset GIT_INDEX_FILE
  [[ $GIT_COMMON_DIR == */cofre-git.*/* ]] && unset GIT_COMMON_DIR
  unset COFRE_GIT_INDEX
elif [[ $COFRE_GIT_INDEX && $GIT_INDEX_FILE == "$gitdir/index.lock" ]]; then
  # lint-staged adds to the index that a commit is preparing, which it expects under this name.
  GIT_INDEX_FILE=$COFRE_GIT_INDEX.lock
fi
describe_repository "$gitdir" || plain

# Git puts its exec path first on PATH, so this brings its hooks and subcommands back here.
real_exec_path=$("$git" --exec-path)
[[ :$given_path: == *:$real_exec_path:* ]] || given_path=$real_exec_path:$given_path
export GIT_EXEC_PATH=$here COFRE_GIT_DIR=$gitdir

[[ $name =~ ^(add|commit|stash)$ && ! $GIT_INDEX_FILE && -w $gitdir && -e /proc/self/mountinfo ]] && check_late_covers
case $name in
  worktree) check_worktree ;;
  config)
    # At each install husky sets this again and then rewrites the folder. It stops quietly if git fails.
    [[ ${words[0]} == core.hooksPath && -d $top/${words[1]} && ! -w $top/${words[1]} && ${words[1]} ]] &&
      { echo "Cofre: the hooks in ${words[1]} are already set up, so nothing needs doing." >&2; exit 1; }
    ;;
  remote)
    [[ $operand =~ ^(add|rm|remove|rename|set-url|set-branches)$ ]] &&
      refuse "a command cannot change the remotes, since pushes go to them with the user's login. $by_hand"
    ;;
  stash)
    # A stash would take away the other changes, fail at this file, and then refuse to give them back.
    if [[ $read_only && ! ${words[0]} =~ ^(list|show|drop|clear|pop|apply|branch|create|store)$ ]] && ! has --; then
      changed=$(own diff --name-only HEAD -- "${read_only[@]}" 2>/dev/null | sed q)
      [[ $changed ]] && refuse "nothing was stashed: $changed is sealed and has changes. Only git by itself, with no other program on the line, can stash sealed source."
    fi
    ;;
esac

[[ $name =~ ^(switch|checkout|merge|pull|rebase|cherry-pick|revert|stash|reset|am|bisect)$ ]] || read_only=()
[[ $GIT_INDEX_FILE || ! -e $gitdir/index || $name =~ ^(rev-parse|config|branch|log|remote|worktree|push|cat-file)$ ]] &&
  hidden=() read_only=()
[[ $hidden ]] && find_tagged H -- "${hidden[@]}" && hidden=("${found[@]}")
writes_settings || settings=
[[ $hidden$read_only$settings ]] || plain

temp=$(mktemp -d "${temp_folder:-$TMPDIR}/cofre-git.XXXXXX") || exit 128
trap 'rm -rf "$temp"' EXIT
marked=() held=() unlockable=
[[ $hidden$read_only ]] && use_private_index
[[ $settings ]] && use_private_settings

# An interrupt reaches git too. What it had done by then must still be published.
trap : INT TERM HUP
PATH=$given_path "$git" "${all[@]}"
status=$?
trap '' INT TERM HUP
[[ $unlockable && $status == 128 ]] && echo "hint: $unlockable" >&2
[[ $settings ]] && publish_settings
if [[ $marked$held ]] && ! publish_index; then
  refuse "$gitdir/index is locked or cannot be written, so it does not reflect this call. See git status."
fi
exit $status
