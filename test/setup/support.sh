# shellcheck shell=bash
# What the tests of the set-up share. Sourced, not run.

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$(realpath "$here/../..")
folder=$(realpath "$(mktemp -d)")
trap 'rm -rf "$folder"' EXIT
mkdir "$folder/bin"
export root PATH=$folder/bin:$PATH
unset CUDACXX CUDAARCHS CUDAFLAGS XCUDA_ARCH XCUDA_CUDA

# Writes a program whose body is the standard input.
fake() {
    mkdir -p "$(dirname "$1")"
    { echo '#!/bin/sh' && cat; } >"$1"
    chmod +x "$1"
}

# driver RELEASE CUDA [COMPUTE_CAPABILITY]
driver() {
    fake "$folder/bin/nvidia-smi" <<END
case \$1 in
--query) printf '\nDriver Version      : $1\n${2:+CUDA Version        : $2\n}\nAttached GPUs       : 1\n' ;;
*) echo ${3:-8.6} ;;
esac
END
}

no_driver() {
    fake "$folder/bin/nvidia-smi" <<<'exit 9'
}

# expect STATUS TEXT COMMAND...: the command ends with that status and prints the text, however its lines are wrapped.
expect() {
    local wanted=$1 text=$2 status=0
    shift 2
    output=$("$@" 2>&1 | tr -s ' \n' ' ') || status=$?
    ((status == wanted)) && [[ $output == *"$text"* ]] && return
    echo "Line ${BASH_LINENO[-2]}: expected status $wanted and '$text', but got $status and: $output" >&2
    exit 1
}

# The command of the last expect did not print the text.
but_not() {
    [[ $output != *"$1"* ]] && return
    echo "Line ${BASH_LINENO[-2]}: did not expect '$1' in: $output" >&2
    exit 1
}
