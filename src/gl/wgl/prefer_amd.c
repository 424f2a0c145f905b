/* See CMakeLists.txt in the folder above. */

__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
