[ "$(bin/postage 2000)" = 340 ]
