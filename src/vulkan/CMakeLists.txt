
# volk keeps each function in a global of the function's own name, which would collide with a
# program's own volk and would hide the loader's functions. This header gives ours a prefix.
set(volk_header ${GESSO_VOLK_INCLUDE_DIR}/volk.h)
file(STRINGS ${volk_header} declarations REGEX "^(extern PFN_|[A-Za-z0-9_]+ volk)")
string(REGEX MATCHALL " (vk|volk)[A-Z][A-Za-z0-9_]*" names "${declarations}")
list(TRANSFORM names REPLACE " (.+)" "#define \\1 gso_\\1\n")
list(JOIN names "" renames)

# It also hides the extensions that we never call, which would be over half of volk's code.
file(READ ${volk_header} volk_text)
string(REGEX MATCHALL "VK_[A-Z]+_[a-z][A-Za-z0-9_]*" unused "${volk_text}")
list(REMOVE_DUPLICATES unused)
list(REMOVE_ITEM unused VK_EXT_debug_utils VK_KHR_present_id VK_KHR_present_wait VK_KHR_surface
     VK_KHR_swapchain)
list(TRANSFORM unused REPLACE "(.+)" "#undef \\1\n")
list(JOIN unused "" removals)
# The portability subset is among the beta extensions.
file(CONFIGURE OUTPUT volk_names.h CONTENT
     "#define VK_ENABLE_BETA_EXTENSIONS\n#include <vulkan/vulkan.h>\n${removals}${renames}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${volk_header})

if(WIN32)
  set(window_system window_win32.c)
elseif(APPLE)
  set(window_system window_metal.c)
elseif(GESSO_XCB_INCLUDE_DIR)
  set(window_system window_unix.c)
else()
  set(window_system window_none.c)
endif()

gesso_add_backend(vulkan
  adapters.c barriers.c buffer.c caps.c debug.c descriptor_pools.c descriptors.c device.c
  device_memory.c download.c draw.c instance.c layouts.c loader.c minimum.c native.c
  pass.c pipeline.c pipeline_cache.c portability.c present.c program.c queries.c quirks.c result.c
  sampler.c submit.c surface.c swapchain.c texture.c uploads.c view.c vk_formats.c
  ${window_system})
target_compile_definitions(gesso_vulkan PRIVATE VK_NO_PROTOTYPES)
target_include_directories(gesso_vulkan SYSTEM
  PUBLIC $<BUILD_INTERFACE:${GESSO_VULKAN_INCLUDE_DIR}>
  PRIVATE ${GESSO_VOLK_INCLUDE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(gesso_vulkan PRIVATE ${CMAKE_DL_LIBS})

# volk loads libvulkan.dylib or libMoltenVK.dylib by name, and macOS has neither in its own folders.
if(APPLE)
  target_link_options(gesso_vulkan PUBLIC
                      "$<BUILD_INTERFACE:LINKER:-rpath,${GESSO_VULKAN_INCLUDE_DIR}/../lib>")
endif()
