# Cross-compiles with `zig cc`: cmake --toolchain cmake/ZigToolchain.cmake -DZIG_TARGET=aarch64-macos

list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ZIG ZIG_TARGET)
find_program(ZIG zig REQUIRED)

string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR ${ZIG_TARGET})
if(ZIG_TARGET MATCHES "-windows")
  set(CMAKE_SYSTEM_NAME Windows)
elseif(ZIG_TARGET MATCHES "-macos")
  set(CMAKE_SYSTEM_NAME Darwin)
  # CMake looks for these of Apple's tools, though nothing here needs them.
  set(CMAKE_INSTALL_NAME_TOOL false)
  set(CMAKE_OSX_SYSROOT "")
  # zig passes over -bundle. A dynamic library loads just as well.
  set(CMAKE_MODULE_LINKER_FLAGS_INIT -shared)
else()
  set(CMAKE_SYSTEM_NAME Linux)
endif()

set(CMAKE_C_COMPILER ${ZIG} cc -target ${ZIG_TARGET})
set(CMAKE_RC_COMPILER ${ZIG})
set(CMAKE_RC_COMPILE_OBJECT "<CMAKE_RC_COMPILER> rc /:output-format coff /fo <OBJECT> -- <SOURCE>")
set(CMAKE_C_ARCHIVE_CREATE "\"${ZIG}\" ar qcs <TARGET> <OBJECTS>")
set(CMAKE_C_ARCHIVE_APPEND "\"${ZIG}\" ar qs <TARGET> <OBJECTS>")
set(CMAKE_C_ARCHIVE_FINISH "")
# The host's `strip` cannot read other systems' programs, so the linker strips them.
set(CMAKE_STRIP "" CACHE FILEPATH "")
set(CMAKE_C_FLAGS_INIT -g0)
set(CMAKE_EXE_LINKER_FLAGS_INIT -s)
