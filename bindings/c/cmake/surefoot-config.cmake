# Defines surefoot::static and surefoot::shared. Paths are relative to this file, so the folder can move.
if(TARGET surefoot::static)
  return()
endif()
get_filename_component(_surefoot "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

add_library(surefoot::static STATIC IMPORTED)
add_library(surefoot::shared SHARED IMPORTED)
set_target_properties(surefoot::static surefoot::shared PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES "${_surefoot}/include")
set_target_properties(surefoot::static PROPERTIES
  IMPORTED_LOCATION "${_surefoot}/lib/${CMAKE_STATIC_LIBRARY_PREFIX}surefoot_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
if(WIN32 AND NOT MINGW)
  set_target_properties(surefoot::shared PROPERTIES
    IMPORTED_LOCATION "${_surefoot}/lib/surefoot_c.dll" IMPORTED_IMPLIB "${_surefoot}/lib/surefoot_c.dll.lib")
elseif(WIN32)
  set_target_properties(surefoot::shared PROPERTIES
    IMPORTED_LOCATION "${_surefoot}/lib/surefoot_c.dll" IMPORTED_IMPLIB "${_surefoot}/lib/libsurefoot_c.dll.a")
elseif(APPLE)
  set_target_properties(surefoot::shared PROPERTIES
    IMPORTED_LOCATION "${_surefoot}/lib/libsurefoot_c.dylib" IMPORTED_SONAME "@rpath/libsurefoot_c.dylib")
else()
  set_target_properties(surefoot::shared PROPERTIES IMPORTED_LOCATION "${_surefoot}/lib/libsurefoot_c.so" IMPORTED_NO_SONAME TRUE)
endif()

# What Rust's standard library needs of the system.
if(WIN32)
  set_target_properties(surefoot::static PROPERTIES INTERFACE_LINK_LIBRARIES "ntdll;userenv;ws2_32;dbghelp")
else()
  set_target_properties(surefoot::static PROPERTIES INTERFACE_LINK_LIBRARIES "pthread;m;${CMAKE_DL_LIBS}")
endif()
unset(_surefoot)
