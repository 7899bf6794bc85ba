[ "$(bin/postage 100)" = 95 ]
