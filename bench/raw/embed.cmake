# cmake -DINPUT=file -DOUTPUT=file.inc -P embed.cmake: writes the bytes as a C initialiser list.
file(READ "${INPUT}" bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
file(WRITE "${OUTPUT}" "${bytes}\n")
