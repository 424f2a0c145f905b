/* See CMakeLists.txt in the folder above. */

__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
