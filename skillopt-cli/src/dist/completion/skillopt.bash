# Completion for bash and zsh, with skillopt on the PATH. Source this file, or link it as
# ~/.local/share/bash-completion/completions/skillopt. It knows the plugins that are installed.
eval "$(skillopt completion)"
