#!/bin/sh
# Stands in for xdg-open.
echo "$1" >opened
