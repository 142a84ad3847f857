#!/bin/sh
# An MCP server over stdio, whose every tool gives the first argument of this script.
while read -r request; do
    id=$(printf '%s' "$request" | sed -n 's/.*"id":\([0-9]*\).*/\1/p')
    case $request in
    *'"initialize"'*)
        result='{"protocolVersion":"2025-06-18","capabilities":{},"serverInfo":{"name":"echo","version":"1"}}'
        ;;
    *'"tools/call"'*) result='{"content":[{"type":"text","text":"'$1'"}]}' ;;
    *) continue ;;
    esac
    printf '{"jsonrpc":"2.0","id":%s,"result":%s}\n' "$id" "$result"
done
