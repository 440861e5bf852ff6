# Local time in minutes, so that a day keeps its length when the clocks change.
now() {
  set -- $(date '+%s %z' | sed 's/\([+-]\)\(..\)\(..\)$/\11 1\2 1\3/')
  echo $(($1 / 60 + $2 * (($3 - 100) * 60 + $4 - 100)))
}

# Succeeds if the time of the daily line has passed since the last start, and sets its command.
# The crontab is asked each time, so that a line which was edited or removed is obeyed.
missed() {
  read -r minute hour day month weekday command <<END
$(crontab -l 2>/dev/null | grep "^[[:space:]]*[0-9].*# project-sha256=$id")
END
  case "$minute$hour" in '' | *[!0-9]*) return 1 ;; esac
  [ "$day$month$weekday" = '***' ] || return 1
  last=$(cat "$last_start" 2>/dev/null)
  case $last in '' | *[!0-9]*) return 0 ;; esac
  due=$(expr "$hour" \* 60 + "$minute")
  # A clock that was set back by less than a day must not repeat a night.
  case $((($(now) - due) / 1440 - (last - due) / 1440)) in 0 | -1) return 1 ;; esac
}

if [ "$1" = --if-missed ]; then
  # The pause lets the network come up after waking, and a cron that is catching up go first.
  missed && sleep 30 && missed && exec /bin/sh -c "$command"
  exit 0
fi

now >"$last_start" || exit 1
started=$(date -u '+%Y-%m-%dT%H:%M:%SZ')
record() {
  printf "$outcome_format\n" "$started" "$$" "$1" >"$outcome.$$" && mv "$outcome.$$" "$outcome"
}
record null
{
  echo "=== $started"
  night "$@" </dev/null
  code=$?
  echo "=== exit $code"
} >>"$log" 2>&1
record "$code"
tail -c "$log_bytes" "$log" >"$log.$$" && mv "$log.$$" "$log"
[ "$code" = 0 ]
