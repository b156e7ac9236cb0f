# Short names for the requests that the manual makes. Set API to the service's address, then: source examples/service.sh

# get PATH [CURL OPTIONS]
get() { curl -sS --fail-with-body -G "$API$1" "${@:2}"; }

# post PATH JSON
post() { curl -sS --fail-with-body "$API$1" -H 'Content-Type: application/json' -d "$2"; }

# upload FILE [CURL OPTIONS]: prints the new graph's id, or why the file was refused.
upload() { curl -sS "$API/graphs" -F "file=@$1" "${@:2}" | jq -r '.id // (.detail + "\n" | halt_error)'; }

# run GRAPH JSON: starts a job on the graph, waits for it, and prints its status or its error.
run() {
    local job
    job=$(curl -sS "$API/jobs" -H 'Content-Type: application/json' -d "$(jq --arg graph "$1" '.graph = $graph' <<< "$2")" |
        jq -r '.id // (.detail + "\n" | halt_error)') &&
        get "/jobs/$job?wait=300" | jq -r '.error // .status'
}
