#!/bin/sh
# The organisation's audit hook wants to know the season.
FERRY_SEASON=$(cat season.txt)
export FERRY_SEASON
