#include "screen.h"

#include <windows.h>

rgba screen_pixel(gesso_display display, int x, int y) {
    (void)display;
    HDC screen = GetDC(NULL);
    HDC copy = CreateCompatibleDC(screen);
    HBITMAP bitmap = CreateCompatibleBitmap(screen, 1, 1);
    SelectObject(copy, bitmap);
    BitBlt(copy, 0, 0, 1, 1, screen, x, y, SRCCOPY);
    COLORREF color = GetPixel(copy, 0, 0);
    DeleteDC(copy);
    DeleteObject(bitmap);
    ReleaseDC(NULL, screen);
    return RGBA(GetRValue(color), GetGValue(color), GetBValue(color), 255);
}
