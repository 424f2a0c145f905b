/* A Dear ImGui window that shows what the last frame cost, and changes the scene. */
#ifndef IMGUI_PANEL_H
#define IMGUI_PANEL_H

#include "tiles.h"

void show_panel(tiles *scene);

#endif
